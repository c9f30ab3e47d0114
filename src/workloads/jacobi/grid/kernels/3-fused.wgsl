// Several sweeps in one pass over memory. A workgroup walks down a strip
// of the grid, four columns to a lane. Each row that it reads completes
// the row above for the first sweep, which completes the row above that
// for the second, and so on. All rows in between stay in registers.
const MOST_SWEEPS = 8u;
override SWEEPS = MOST_SWEEPS;
const LANES = 128u;
// Every sweep spoils one more cell at each side of the strip, so strips
// overlap by this many lanes, and by SWEEPS rows.
override HALO = (SWEEPS + 3u) / 4u;

@group(0) @binding(5) var<uniform> strip_rows: u32;
@group(0) @binding(6) var<storage, read> before_fours: array<vec4f>;
@group(0) @binding(7) var<storage, read> source_fours: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> after_fours: array<vec4f>;

// The outer cells of each lane's four, for the lanes beside it.
var<workgroup> firsts: array<array<f32, LANES>, MOST_SWEEPS>;
var<workgroup> lasts: array<array<f32, LANES>, MOST_SWEEPS>;

// Beyond the grid lie copies of its rim, which no free cell depends on.
fn place(row: i32, four: i32) -> i32 {
  let fours = i32(plate.pitch / 4u);
  return clamp(row, 0, i32(plate.n) + 1) * fours + clamp(four, 0, fours - 1);
}

@compute @workgroup_size(LANES)
fn sweep(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (state.converged != 0u) { return; }
  let four = i32(group.x * (LANES - 2u * HALO) + lane) - i32(HALO);
  let writes = lane >= HALO && lane < LANES - HALO && four < i32(plate.pitch / 4u);
  let top = i32(group.y * strip_rows) + 1;
  let end = min(top + i32(strip_rows), i32(plate.n) + 1);
  let west = max(lane, 1u) - 1u;
  let east = min(lane + 1u, LANES - 1u);

  // For each sweep: the row that it is about to update, its source, and
  // the row above.
  var middle: array<vec4f, MOST_SWEEPS>;
  var heat: array<vec4f, MOST_SWEEPS>;
  var above: array<vec4f, MOST_SWEEPS>;
  var coming = before_fours[place(top - i32(SWEEPS), four)];
  var coming_heat = source_fours[place(top - i32(SWEEPS), four)];

  for (var row = top - i32(SWEEPS); row < end + i32(SWEEPS); row++) {
    var below = coming;
    var below_heat = coming_heat;
    // Asked for a row early, so that it arrives during the arithmetic.
    coming = before_fours[place(row + 1, four)];
    coming_heat = source_fours[place(row + 1, four)];

    for (var s = 0u; s < SWEEPS; s++) {
      firsts[s][lane] = middle[s].x;
      lasts[s][lane] = middle[s].w;
    }
    workgroupBarrier();
    for (var s = 0u; s < SWEEPS; s++) {
      let own = middle[s];
      let own_heat = heat[s];
      let beside = vec4f(lasts[s][west], own.xyz) + vec4f(own.yzw, firsts[s][east]);
      let around = (above[s] + below) + beside;
      above[s] = own;
      middle[s] = below;
      heat[s] = below_heat;
      below_heat = own_heat;
      below = vec4f(
        relax(own.x, around.x, own_heat.x), relax(own.y, around.y, own_heat.y),
        relax(own.z, around.z, own_heat.z), relax(own.w, around.w, own_heat.w));
    }
    if (writes && row - i32(SWEEPS) >= top) {
      after_fours[place(row - i32(SWEEPS), four)] = below;
    }
    workgroupBarrier();
  }
}
