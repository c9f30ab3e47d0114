// Doubles a vector that is small, or that the cache can hold.
@group(0) @binding(0) var<storage, read> x: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> y: array<vec4f>;

@compute @workgroup_size(256)
fn doubled(@builtin(global_invocation_id) id: vec3u) {
  y[id.x] = 2.0 * x[id.x];
}
