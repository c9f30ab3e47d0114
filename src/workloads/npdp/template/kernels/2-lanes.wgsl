// A workgroup per cell: its lanes share the splits, and then reduce. Each
// cell is also written to its mirror image below the diagonal, which turns
// column j into row j. Neighbouring lanes now read neighbouring words on
// both sides of a split.

const WORKGROUP_SIZE = 32u;

var<workgroup> shares: array<Cell, WORKGROUP_SIZE>;

fn address(i: u32, j: u32) -> u32 {
  return i * sweep.points + j;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = group.x;
  let j = i + sweep.diagonal;
  var best = best_inner(i, j, lane, WORKGROUP_SIZE);
  for (var k = i + 1u + lane; k < j; k += WORKGROUP_SIZE) {
    best = choose(best, candidate(i, k, j, table[address(i, k)], table[address(j, k)]));
  }
  shares[lane] = best;
  for (var active_lanes = WORKGROUP_SIZE / 2u; active_lanes > 0u; active_lanes /= 2u) {
    workgroupBarrier();
    if (lane < active_lanes) {
      shares[lane] = choose(shares[lane], shares[lane + active_lanes]);
    }
  }
  if (lane == 0u) {
    let value = settle(i, j, shares[0]);
    table[address(i, j)] = value;
    table[address(j, i)] = value;
  }
}
