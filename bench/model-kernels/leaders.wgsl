// Three lanes of each workgroup do all of its work.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (lane % 100u == 0u) {
    var sum = 0u;
    for (var k = 0u; k < 2000u; k++) {
      sum = sum * 31u + input[(id.x + k) % arrayLength(&input)];
    }
    out[id.x] = sum;
  }
}
