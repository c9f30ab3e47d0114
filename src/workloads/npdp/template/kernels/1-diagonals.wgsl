// A thread per cell. Cells of one length depend only on shorter ones, so a
// dispatch fills one diagonal. The table is a square, row by row.
// Neighbouring threads work on different rows, so no read is coalesced, and
// the last diagonals, which have the most splits, have the fewest threads.

const WORKGROUP_SIZE = 64u;

fn address(i: u32, j: u32) -> u32 {
  return i * sweep.points + j;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  let j = i + sweep.diagonal;
  if (j >= sweep.points) {
    return;
  }
  var best = best_inner(i, j, 0u, 1u);
  for (var k = i + 1u; k < j; k++) {
    best = choose(best, split_candidate(i, k, j));
  }
  table[address(i, j)] = settle(i, j, best);
}
