// The residual is the most that a plain sweep would change any cell, as
// a share of the largest value. The GPU ends the run by itself: sweeps
// that the host has queued by then do nothing.
struct Look { sweeps: u32, side: u32, tolerance: f32 }
@group(0) @binding(9) var<uniform> look: Look;
// The largest change and the largest value. WGSL has no float atomics, but
// floats that are not negative are ordered as their bits are.
@group(0) @binding(10) var<storage, read_write> peaks: array<atomic<u32>, 2>;
@group(0) @binding(11) var<storage, read_write> verdict: State;

const MEASURED_ROWS = 32u;
var<workgroup> group_peaks: array<atomic<u32>, 2>;

@compute @workgroup_size(64)
fn measure(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (state.converged != 0u) { return; }
  var maxima = vec2u();
  let end = min((id.y + 1u) * MEASURED_ROWS, plate.n);
  for (var row = id.y * MEASURED_ROWS; row < end && id.x < plate.n; row++) {
    let at = (row + 1u) * plate.pitch + id.x + 1u;
    let own = before[at];
    let heat = source[at];
    let neighbours = (before[at - plate.pitch] + before[at + plate.pitch])
      + (before[at - 1u] + before[at + 1u]);
    let change = select(0.25 * (neighbours + heat) - own, 0.0, heat == FIXED);
    maxima = max(maxima, bitcast<vec2u>(abs(vec2f(change, own))));
  }
  atomicMax(&group_peaks[0], maxima.x);
  atomicMax(&group_peaks[1], maxima.y);
  workgroupBarrier();
  if (lane < 2u) { atomicMax(&peaks[lane], atomicLoad(&group_peaks[lane])); }
}

@compute @workgroup_size(1)
fn judge() {
  if (verdict.converged != 0u) { return; }
  let change = bitcast<f32>(atomicExchange(&peaks[0], 0u));
  let largest = bitcast<f32>(atomicExchange(&peaks[1], 0u));
  // The 1e-30 avoids 0 / 0 on a plate that is all zeros.
  let residual = change / max(max(largest, change), 1e-30);
  let converged = look.tolerance > 0.0 && residual <= look.tolerance;
  verdict = State(u32(converged), look.sweeps, look.side, residual, largest);
}
