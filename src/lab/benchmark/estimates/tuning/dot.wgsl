// The dot product of each stretch of two vectors.
@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read> y: array<f32>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;
var<workgroup> partial: array<f32, 256>;

@compute @workgroup_size(256)
fn interleaved(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  partial[lane] = x[id.x] * y[id.x];
  for (var apart = 1u; apart < 256u; apart *= 2u) {
    workgroupBarrier();
    if (lane % (2u * apart) == 0u) { // waste
      partial[lane] += partial[lane + apart];
    }
  }
  if (lane == 0u) { sums[group.x] = partial[0]; }
}

@compute @workgroup_size(256)
fn one_lane_adds(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  partial[lane] = x[id.x] * y[id.x];
  workgroupBarrier();
  if (lane == 0u) {
    var sum = 0.0;
    for (var k = 0u; k < 256u; k++) { sum += partial[k]; }
    sums[group.x] = sum;
  }
}

@compute @workgroup_size(256)
fn coarsened(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var sum = 0.0;
  for (var k = 0u; k < 16u; k++) {
    let i = (group.x * 16u + k) * 256u + lane;
    sum += x[i] * y[i];
  }
  partial[lane] = sum;
  for (var half = 128u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if (lane < half) { partial[lane] += partial[lane + half]; }
  }
  if (lane == 0u) { sums[group.x] = partial[0]; }
}
