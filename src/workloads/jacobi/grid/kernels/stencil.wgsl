// The rule of one sweep, and what all steps work on. The grid has a rim
// of fixed cells, so every free cell has four neighbours.
struct Plate { n: u32, pitch: u32 }
struct State { converged: u32, sweeps: u32, side: u32, residual: f32, largest: f32 }

// In place of a source, this marks a cell that keeps its value.
const FIXED = 1e30;
// Known to the compiler, so that a weight of 1 costs nothing.
override WEIGHT = 1.0;

@group(0) @binding(0) var<uniform> plate: Plate;
@group(0) @binding(1) var<storage, read> state: State;
@group(0) @binding(2) var<storage, read> before: array<f32>;
// The source term, times the square of the spacing.
@group(0) @binding(3) var<storage, read> source: array<f32>;
@group(0) @binding(4) var<storage, read_write> after: array<f32>;

// A cell moves towards the mean of its neighbours, plus its source.
fn relax(own: f32, neighbours: f32, heat: f32) -> f32 {
  var moved = 0.25 * WEIGHT * (neighbours + heat);
  if (WEIGHT != 1.0) { moved += (1.0 - WEIGHT) * own; }
  return select(moved, own, heat == FIXED);
}
