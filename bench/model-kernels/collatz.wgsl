// Lanes go different ways at every turn, and leave the loop at different times.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var x = input[id.x] % 10000u + 1u;
  var turns = 0u;
  while (x != 1u) {
    if (x % 2u == 0u) {
      x /= 2u;
    } else {
      x = 3u * x + 1u;
    }
    turns++;
  }
  out[id.x] = turns;
}
