// C = A B, for square matrices.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;
const SIDE = 2048u;
var<workgroup> left: array<array<f32, 16>, 64>;
var<workgroup> right: array<array<f32, 64>, 16>;

@compute @workgroup_size(16, 16)
fn by_columns(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < n; k++) { sum += a[id.x * n + k] * b[k * n + id.y]; } // waste
  c[id.x * n + id.y] = sum;
}

@compute @workgroup_size(16, 16)
fn by_rows(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < n; k++) { sum += a[id.y * n + k] * b[k * n + id.x]; } // waste
  c[id.y * n + id.x] = sum;
}

@compute @workgroup_size(16, 16)
fn counted(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < SIDE; k++) { sum += a[id.y * SIDE + k] * b[k * SIDE + id.x]; } // waste
  c[id.y * SIDE + id.x] = sum;
}

@compute @workgroup_size(16, 16)
fn tiles(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) at: vec3u) {
  var sum = 0.0;
  for (var start = 0u; start < n; start += 16u) {
    left[at.y][at.x] = a[id.y * n + start + at.x];
    right[at.y][at.x] = b[(start + at.y) * n + id.x];
    workgroupBarrier();
    for (var k = 0u; k < 16u; k++) { sum += left[at.y][k] * right[k][at.x]; } // waste
    workgroupBarrier();
  }
  c[id.y * n + id.x] = sum;
}

@compute @workgroup_size(16, 16)
fn blocks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) at: vec3u) {
  var sums: array<array<f32, 4>, 4>;
  let corner = group.xy * 64u + at.xy;
  for (var start = 0u; start < n; start += 16u) {
    for (var i = 0u; i < 4u; i++) {
      left[at.y + 16u * i][at.x] = a[(corner.y + 16u * i) * n + start + at.x];
      right[at.y][at.x + 16u * i] = b[(start + at.y) * n + corner.x + 16u * i];
    }
    workgroupBarrier();
    for (var k = 0u; k < 16u; k++) {
      for (var i = 0u; i < 4u; i++) {
        for (var j = 0u; j < 4u; j++) { sums[i][j] += left[at.y + 16u * i][k] * right[k][at.x + 16u * j]; }
      }
    }
    workgroupBarrier();
  }
  for (var i = 0u; i < 4u; i++) {
    for (var j = 0u; j < 4u; j++) { c[(corner.y + 16u * i) * n + corner.x + 16u * j] = sums[i][j]; }
  }
}
