// The rows of Pascal's triangle, modulo 2^32, for 64 triangles side by side.
@group(0) @binding(0) var<uniform> row: u32;
@group(0) @binding(1) var<storage, read_write> rows: array<u32>;
var<workgroup> above: array<u32, 256>;

@compute @workgroup_size(256)
fn one_row(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) { // waste
  let width = 64u * 256u;
  let at = row * width + id.x;
  rows[at + width] = select(rows[at] + rows[at - min(lane, 1u)], 1u, lane == 0u);
}

@compute @workgroup_size(256)
fn all_rows(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) { // waste
  var value = 0u;
  for (var k = 1u; k < 256u; k++) {
    above[lane] = value;
    workgroupBarrier();
    value = select(value + above[lane - min(lane, 1u)], 1u, lane == 0u);
    rows[k * 64u * 256u + id.x] = value;
    workgroupBarrier();
  }
}
