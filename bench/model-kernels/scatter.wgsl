// Reads and writes that land far apart, each in a block of its own.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let n = arrayLength(&out);
  out[id.x * 7919u % n] = input[input[id.x] % n];
}
