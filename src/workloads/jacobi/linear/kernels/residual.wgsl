// A sweep changes x by the weight times the residual, so the difference
// of two iterates gives the residual. Workgroups add up its squares, and
// one more decides whether the run has ended.
struct Look {
  sweeps: u32,
  parts: u32,
  // The residual to reach, as a share of b. With 0, all sweeps run.
  goal: f32,
  // The change must shrink by this factor between two milestones.
  pace: f32,
  is_milestone: u32,
}
struct Verdict { ending: u32, sweeps: u32, residual: f32, change: f32, milestone: f32 }

const REACHED = 1u;
const AT_ROUNDING = 2u;
const DIVERGED = 3u;
const STALLED = 4u;

@group(0) @binding(10) var<uniform> look: Look;
// Undoes the scaling of each row, and divides by the length of b.
@group(0) @binding(11) var<storage, read> unscale: array<f32>;
@group(0) @binding(12) var<storage, read_write> parts: array<vec4f>;
@group(0) @binding(13) var<storage, read_write> verdict: Verdict;

@compute @workgroup_size(TOTAL_LANES)
fn measure(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (ended != 0u) { return; }
  var squares = vec4f();
  let stride = look.parts * TOTAL_LANES;
  for (var row = group.x * TOTAL_LANES + lane; row < system.n; row += stride) {
    let change = (next[row] - x[row]) / system.weight;
    // The residual as a share of b, the change, and the size of x.
    let terms = vec4f(change * unscale[row], change, next[row] / system.weight, 0.0);
    squares += terms * terms;
  }
  squares = total(lane, squares);
  if (lane == 0u) { parts[group.x] = squares; }
}

@compute @workgroup_size(TOTAL_LANES)
fn judge(@builtin(local_invocation_index) lane: u32) {
  var squares = vec4f();
  for (var part = lane; part < look.parts; part += TOTAL_LANES) { squares += parts[part]; }
  squares = total(lane, squares);
  if (lane != 0u || verdict.ending != 0u) { return; }

  let norms = sqrt(squares);
  var ending = 0u;
  if (look.goal > 0.0) {
    if (look.pace > 0.0 && norms.y > look.pace * verdict.milestone) { ending = STALLED; }
    // A change within two units in the last place (2^-22) is only rounding.
    if (norms.y <= 2.4e-7 * norms.z) { ending = AT_ROUNDING; }
    if (norms.x <= look.goal) { ending = REACHED; }
  }
  // The first change was at most 1 a row, so squares that add up to 1e24
  // have diverged. Comparing the bits also catches infinity and NaN.
  if (bitcast<u32>(squares.y) > bitcast<u32>(1e24)) { ending = DIVERGED; }
  let milestone = select(verdict.milestone, norms.y, look.is_milestone != 0u);
  verdict = Verdict(ending, look.sweeps, norms.x, norms.y, milestone);
}
