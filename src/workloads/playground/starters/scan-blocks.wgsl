// The rounds move into workgroup memory. Each workgroup scans its block,
// one workgroup scans the blocks' totals, and each block then adds the
// total of those before it.
@group(0) @binding(0) var<storage> values: array<i32>;
@group(0) @binding(1) var<storage, read_write> sums: array<i32>;
@group(0) @binding(2) var<storage, read_write> spare: array<i32>;

const BLOCK = 256u;
var<workgroup> partial: array<i32, BLOCK>;

// The sum of the values of lanes 0 to this one.
fn scan_lanes(lane: u32, value: i32) -> i32 {
  var sum = value;
  for (var distance = 1u; distance < BLOCK; distance *= 2) {
    partial[lane] = sum;
    workgroupBarrier();
    if (lane >= distance) {
      sum += partial[lane - distance];
    }
    workgroupBarrier();
  }
  return sum;
}

@compute @workgroup_size(BLOCK)
fn scan_blocks(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let inside = id.x < arrayLength(&sums);
  var value = 0;
  if (inside) { value = values[id.x]; }
  let sum = scan_lanes(lane, value);
  if (inside) { sums[id.x] = sum; }
  if (lane == BLOCK - 1) { spare[id.x / BLOCK] = sum; }
}

var<workgroup> carried: i32;

@compute @workgroup_size(BLOCK)
fn scan_totals(@builtin(local_invocation_index) lane: u32) {
  let blocks = (arrayLength(&sums) + BLOCK - 1) / BLOCK;
  for (var first = 0u; first < blocks; first += BLOCK) {
    let before = workgroupUniformLoad(&carried);
    var total = 0;
    if (first + lane < blocks) { total = spare[first + lane]; }
    let sum = before + scan_lanes(lane, total);
    if (first + lane < blocks) { spare[first + lane] = sum; }
    if (lane == BLOCK - 1) { carried = sum; }
  }
}

@compute @workgroup_size(BLOCK)
fn add_offsets(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= BLOCK && id.x < arrayLength(&sums)) {
    sums[id.x] += spare[id.x / BLOCK - 1];
  }
}
