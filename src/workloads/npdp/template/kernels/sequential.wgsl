// The recurrence in its plain order, on one thread, for the first `corner`
// points. This is what an edited recurrence means, and every schedule must
// give the same cells.

@group(0) @binding(4) var<uniform> corner: u32;

fn address(i: u32, j: u32) -> u32 {
  return i * corner + j;
}

@compute @workgroup_size(1)
fn fill_in_order() {
  for (var span = 1u; span < corner; span++) {
    for (var i = 0u; i + span < corner; i++) {
      let j = i + span;
      var best: Cell = NONE;
      for (var k = i + 1u; k < j; k++) {
        best = choose(best, split_candidate(i, k, j));
      }
      table[address(i, j)] = settle(i, j, choose(best, best_inner(i, j, 0u, 1u)));
    }
  }
}
