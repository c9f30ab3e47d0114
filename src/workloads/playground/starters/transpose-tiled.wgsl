// A workgroup turns a tile in workgroup memory, so that it both reads and
// writes along rows.
@group(0) @binding(0) var<storage> matrix: array<u32>;
@group(0) @binding(1) var<storage, read_write> turned: array<u32>;
@group(0) @binding(2) var<uniform> n: u32;

const SIDE = 32u;
const ROWS_AT_ONCE = 8u;
// The spare column puts the elements of each column in different banks. Try
// it without.
var<workgroup> tile: array<array<u32, SIDE + 1>, SIDE>;

@compute @workgroup_size(SIDE, ROWS_AT_ONCE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  let corner = group.xy * SIDE;
  for (var row = lane.y; row < SIDE; row += ROWS_AT_ONCE) {
    if (corner.x + lane.x < n && corner.y + row < n) {
      tile[row][lane.x] = matrix[(corner.y + row) * n + corner.x + lane.x];
    }
  }
  workgroupBarrier();
  for (var row = lane.y; row < SIDE; row += ROWS_AT_ONCE) {
    if (corner.y + lane.x < n && corner.x + row < n) {
      turned[(corner.x + row) * n + corner.y + lane.x] = tile[lane.x][row];
    }
  }
}
