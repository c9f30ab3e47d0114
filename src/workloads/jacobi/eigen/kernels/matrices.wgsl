// What all steps work on. A matrix is padded with zeros to `side` rows
// and columns; zeros need no rotation, so the padding never mixes in.
struct Shape { n: u32, side: u32, batch: u32 }
struct State { converged: u32, sweeps: u32, off: array<f32, MOST_SWEEPS + 1u> }

const MOST_SWEEPS = 60u;
// A matrix counts as diagonal once the norm of its other entries is this
// share of the whole norm. It is the precision of f32, 2^-23.
const TOLERANCE = 1.2e-7;

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<uniform> round_number: u32;
@group(0) @binding(2) var<storage, read> state: State;
@group(0) @binding(3) var<storage, read> given: array<vec4f>;
// The matrix so far, by single entries and by vec4s ("fours").
@group(0) @binding(4) var<storage, read_write> entries: array<f32>;
@group(0) @binding(5) var<storage, read_write> fours: array<vec4f>;
// The product of all rotations so far. Its rows become the eigenvectors.
@group(0) @binding(6) var<storage, read_write> basis: array<vec4f>;
// The answer, in ascending order.
@group(0) @binding(7) var<storage, read_write> values: array<f32>;
@group(0) @binding(8) var<storage, read_write> vectors: array<vec4f>;

// Where a row starts, in fours.
fn row_start(matrix: u32, row: u32) -> u32 {
  return (matrix * shape.side + row) * (shape.side / 4u);
}

// Four entries of a row of the identity.
fn identity(row: u32, four: u32) -> vec4f {
  return vec4f(vec4u(row) == 4u * four + vec4u(0u, 1u, 2u, 3u));
}

// Equal values keep the order of their rows.
fn comes_before(value: f32, row: u32, other: f32, other_row: u32) -> bool {
  return value < other || (value == other && row < other_row);
}
