// The definition, with one invocation for each element of c.
@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> c: array<f32>;
@group(0) @binding(3) var<uniform> n: u32;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= n * n) { return; }
  let row = id.x / n;
  let column = id.x % n;
  var element = 0.0;
  for (var k = 0u; k < n; k++) {
    element += a[row * n + k] * b[k * n + column];
  }
  c[id.x] = element;
}
