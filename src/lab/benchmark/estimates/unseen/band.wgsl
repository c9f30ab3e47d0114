// y = A x, for a band matrix with 32 entries in each row.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> entries: array<f32>;
@group(0) @binding(2) var<storage, read> x: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;

@compute @workgroup_size(256)
fn by_rows(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < 32u; k++) {
    let entry = entries[id.x * 32u + k]; // waste
    sum += entry * x[min(id.x + k, n - 1u)];
  }
  y[id.x] = sum;
}

@compute @workgroup_size(256)
fn by_diagonals(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < 32u; k++) { sum += entries[k * n + id.x] * x[min(id.x + k, n - 1u)]; }
  y[id.x] = sum;
}
