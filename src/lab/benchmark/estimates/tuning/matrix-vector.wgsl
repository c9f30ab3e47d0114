// y = A x, for a square matrix.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> x: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;
var<workgroup> partial: array<f32, 256>;

@compute @workgroup_size(64)
fn row_each(@builtin(global_invocation_id) id: vec3u) { // waste
  var sum = 0.0;
  for (var k = 0u; k < n; k++) { sum += a[id.x * n + k] * x[k]; }
  y[id.x] = sum;
}

@compute @workgroup_size(256)
fn workgroup_each(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var sum = 0.0;
  for (var k = lane; k < n; k += 256u) { sum += a[group.x * n + k] * x[k]; }
  partial[lane] = sum;
  for (var half = 128u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if (lane < half) { partial[lane] += partial[lane + half]; }
  }
  if (lane == 0u) { y[group.x] = partial[0]; }
}
