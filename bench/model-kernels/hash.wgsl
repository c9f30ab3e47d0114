// Integer arithmetic, with a division and a shift that differs from lane to lane.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var x = input[id.x];
  for (var round = 0u; round < 200u; round++) {
    x = x * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28u) + 4u)) ^ x) * 277803737u;
    x ^= x % 1009u;
  }
  out[id.x] = x;
}
