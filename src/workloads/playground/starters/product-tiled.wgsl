// A workgroup loads a tile of a and a tile of b once, and uses each of
// their numbers SIDE times.
@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> c: array<f32>;
@group(0) @binding(3) var<uniform> n: u32;

const SIDE = 16u;
var<workgroup> a_tile: array<array<f32, SIDE>, SIDE>;
var<workgroup> b_tile: array<array<f32, SIDE>, SIDE>;

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  var sum = 0.0;
  for (var start = 0u; start < n; start += SIDE) {
    // Invocations past the edge stay, because the barriers need them, and
    // bring zeros.
    var from_a = 0.0;
    var from_b = 0.0;
    if (id.y < n && start + lane.x < n) { from_a = a[id.y * n + start + lane.x]; }
    if (id.x < n && start + lane.y < n) { from_b = b[(start + lane.y) * n + id.x]; }
    a_tile[lane.y][lane.x] = from_a;
    b_tile[lane.y][lane.x] = from_b;
    workgroupBarrier();
    for (var k = 0u; k < SIDE; k++) {
      sum += a_tile[lane.y][k] * b_tile[k][lane.x];
    }
    workgroupBarrier();
  }
  if (id.x < n && id.y < n) {
    c[id.y * n + id.x] = sum;
  }
}
