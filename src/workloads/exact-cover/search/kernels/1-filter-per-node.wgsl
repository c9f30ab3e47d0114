// The first idea: recurse on the CPU, and at each node let the GPU filter
// the list of options against the items used. The kernel is over in
// microseconds. Then the CPU waits for the answer, at every node.
struct Survivors { count: atomic<u32>, slots: array<u32> }
@group(0) @binding(3) var<storage, read> node: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> survivors: Survivors;

const WORKGROUP_SIZE = 64u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let window = id.x / 32u;
  let place = id.x % 32u;
  if (window >= rules.windows || place >= windows[window].slots) { return; }
  for (var quad = 0u; quad < QUADS; quad++) { used[quad] = node[quad]; }
  if (fits(window, place)) {
    survivors.slots[atomicAdd(&survivors.count, 1u)] = id.x;
  }
}
