// A workgroup loads its cells once, with a halo one cell wide, and counts
// neighbours in workgroup memory.
@group(0) @binding(0) var<storage> cells: array<u32>;
@group(0) @binding(1) var<storage, read_write> next: array<u32>;
@group(0) @binding(2) var<uniform> n: u32;

const SIZE = vec2(32u, 8u);
const TILE = SIZE + 2;
var<workgroup> tile: array<array<u32, TILE.x>, TILE.y>;

@compute @workgroup_size(SIZE.x, SIZE.y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  let corner = group.xy * SIZE;
  for (var i = lane.y * SIZE.x + lane.x; i < TILE.x * TILE.y; i += SIZE.x * SIZE.y) {
    let at = (corner + vec2(i % TILE.x, i / TILE.x) + n - 1) % n;
    tile[i / TILE.x][i % TILE.x] = cells[at.y * n + at.x];
  }
  workgroupBarrier();
  var alive = 0u;
  for (var y = 0u; y < 3; y++) {
    alive += tile[lane.y + y][lane.x] + tile[lane.y + y][lane.x + 1] + tile[lane.y + y][lane.x + 2];
  }
  let own = corner + lane.xy;
  if (own.x < n && own.y < n) {
    next[own.y * n + own.x] = u32(alive == 3 || (alive == 4 && tile[lane.y + 1][lane.x + 1] == 1));
  }
}
