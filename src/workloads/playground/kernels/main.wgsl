// Declare buffers and uniforms here, and they appear in the form beside the
// editor.
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&out)) {
    out[id.x] = id.x * id.x;
  }
}
