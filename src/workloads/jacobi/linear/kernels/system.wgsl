// What all steps work on. The host has scaled the system so that its
// diagonal is all ones, and stores only the other entries.
struct System { n: u32, pitch: u32, weight: f32 }

@group(0) @binding(0) var<uniform> system: System;
// Not 0 once the GPU has ended the run. Sweeps still queued do nothing.
@group(0) @binding(1) var<storage, read> ended: u32;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read> x: array<f32>;
@group(0) @binding(4) var<storage, read_write> next: array<f32>;
// Dense: all rows, `pitch` apart. Sparse: only the nonzeros, each with
// its column, and where each row starts among them.
@group(0) @binding(5) var<storage, read> values: array<f32>;
@group(0) @binding(6) var<storage, read> columns: array<u32>;
@group(0) @binding(7) var<storage, read> starts: array<u32>;

// Solves a row for its own unknown, given the sum of its other terms.
fn update(row: u32, others: f32) {
  next[row] = x[row] + system.weight * (b[row] - others - x[row]);
}
