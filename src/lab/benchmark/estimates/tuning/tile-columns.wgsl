// Each lane multiplies one line of a tile by weights, many times over.
@group(0) @binding(0) var<storage, read> items: array<f32>;
@group(0) @binding(1) var<storage, read_write> sums: array<f32>;
var<workgroup> tile: array<f32, 2080>;

fn fill(group: u32, lane: u32) {
  for (var k = 0u; k < 8u; k++) { tile[k * 256u + lane] = items[(group * 8u + k) * 256u + lane]; }
  workgroupBarrier();
}

@compute @workgroup_size(256)
fn conflicts(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  fill(group.x, lane);
  var sum = 0.0;
  for (var k = 0u; k < 32u; k++) { sum = sum * 0.5 + tile[lane % 64u * 32u + k]; } // waste
  sums[id.x] = sum;
}

@compute @workgroup_size(256)
fn padded(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  fill(group.x, lane);
  var sum = 0.0;
  for (var k = 0u; k < 32u; k++) { sum = sum * 0.5 + tile[lane % 32u * 33u + k]; }
  sums[id.x] = sum;
}
