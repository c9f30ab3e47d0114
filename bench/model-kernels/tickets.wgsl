// Lanes take places in a list from one counter.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<storage, read_write> taken: atomic<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = input[id.x];
  if (word % 4u != 0u) {
    out[atomicAdd(&taken, 1u)] = word;
  }
}
