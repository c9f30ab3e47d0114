// Several sweeps in one pass over memory (temporal blocking). The steps
// before read and write the whole grid for every sweep. Here a workgroup
// walks down a strip of the grid, four columns to a lane. Each row that it
// reads lets the first sweep update the row above, which lets the second
// sweep update the row above that, and so on. The rows in between stay in
// registers.
const MOST_SWEEPS = 8u;
override SWEEPS = MOST_SWEEPS;
const LANES = 128u;
// Each sweep leaves one more cell out of date at each edge of the strip. So
// strips overlap by SWEEPS rows, and by this many lanes of four cells.
override HALO = (SWEEPS + 3u) / 4u;

@group(0) @binding(5) var<uniform> strip_rows: u32;
@group(0) @binding(6) var<storage, read> before_fours: array<vec4f>;
@group(0) @binding(7) var<storage, read> source_fours: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> after_fours: array<vec4f>;

// The outer cells of each lane's four, for the lanes beside it.
var<workgroup> firsts: array<array<f32, LANES>, MOST_SWEEPS>;
var<workgroup> lasts: array<array<f32, LANES>, MOST_SWEEPS>;

// Beyond the grid lie copies of its rim, which no free cell depends on.
fn place(row: i32, quad: i32) -> i32 {
  let quads = i32(plate.pitch / 4u);
  return clamp(row, 0, i32(plate.n) + 1) * quads + clamp(quad, 0, quads - 1);
}

@compute @workgroup_size(LANES)
fn sweep(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (state.converged != 0u) { return; }
  let quad = i32(group.x * (LANES - 2u * HALO) + lane) - i32(HALO);
  let writes = lane >= HALO && lane < LANES - HALO && quad < i32(plate.pitch / 4u);
  let top = i32(group.y * strip_rows) + 1;
  let end = min(top + i32(strip_rows), i32(plate.n) + 1);
  let west = max(lane, 1u) - 1u;
  let east = min(lane + 1u, LANES - 1u);

  // For each sweep: the row that it is about to update, its source, and
  // the row above.
  var middle: array<vec4f, MOST_SWEEPS>;
  var heat: array<vec4f, MOST_SWEEPS>;
  var above: array<vec4f, MOST_SWEEPS>;
  var prefetched = before_fours[place(top - i32(SWEEPS), quad)];
  var prefetched_heat = source_fours[place(top - i32(SWEEPS), quad)];

  for (var row = top - i32(SWEEPS); row < end + i32(SWEEPS); row++) {
    var below = prefetched;
    var below_heat = prefetched_heat;
    // Loaded a row early, so that it arrives during the arithmetic.
    prefetched = before_fours[place(row + 1, quad)];
    prefetched_heat = source_fours[place(row + 1, quad)];

    for (var s = 0u; s < SWEEPS; s++) {
      firsts[s][lane] = middle[s].x;
      lasts[s][lane] = middle[s].w;
    }
    workgroupBarrier();
    for (var s = 0u; s < SWEEPS; s++) {
      let centre = middle[s];
      let centre_heat = heat[s];
      let beside = vec4f(lasts[s][west], centre.xyz) + vec4f(centre.yzw, firsts[s][east]);
      let neighbours = (above[s] + below) + beside;
      above[s] = centre;
      middle[s] = below;
      heat[s] = below_heat;
      below_heat = centre_heat;
      below = vec4f(
        relax(centre.x, neighbours.x, centre_heat.x),
        relax(centre.y, neighbours.y, centre_heat.y),
        relax(centre.z, neighbours.z, centre_heat.z),
        relax(centre.w, neighbours.w, centre_heat.w));
    }
    if (writes && row - i32(SWEEPS) >= top) {
      after_fours[place(row - i32(SWEEPS), quad)] = below;
    }
    workgroupBarrier();
  }
}
