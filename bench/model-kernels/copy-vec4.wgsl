// The same with four words at a time.
@group(0) @binding(0) var<storage> input: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  out[id.x] = 2.0 * input[id.x];
}
