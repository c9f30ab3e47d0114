// Adds up four numbers from each lane of a workgroup, as a tree. Every
// lane must call it, and every lane gets the sums.
const TOTAL_LANES = 64u;
var<workgroup> subtotals: array<vec4f, TOTAL_LANES>;

fn total(lane: u32, own: vec4f) -> vec4f {
  subtotals[lane] = own;
  for (var half = TOTAL_LANES / 2u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if (lane < half) { subtotals[lane] += subtotals[lane + half]; }
  }
  return workgroupUniformLoad(&subtotals[0]);
}
