// Each thread now searches a subtree of its own, depth first, so a node
// costs no memory and the CPU only collects results. A thread works for a
// short round and saves its stack. Between rounds, share.wgsl splits the
// largest subtrees among the threads that have run out of work.
const WORKGROUP_SIZE = 64u;

// Takes the options of a saved stack again. A stack that lies after a
// known solution cannot hold the first one, and is dropped.
fn restore(thread: u32) -> u32 {
  let depth = stacks[thread].chain;
  var same_path = goal.first != 0u;
  for (var level = 0u; level + 1u < depth; level++) {
    let slot = slot_of(stacks[frame_at(thread, level)]);
    if (same_path && slot > earliest(level)) { return 0u; }
    same_path = same_path && slot == earliest(level);
    toggle(slot, true);
  }
  return depth;
}

// Reports the path that ends in `last`. False if it has to wait for room.
fn report(thread: u32, depth: u32, last: u32) -> bool {
  var weight = 1u;
  if (goal.weighted != 0u) {
    weight = weigh(weight, last);
    for (var level = 0u; level + 1u < depth; level++) {
      weight = weigh(weight, slot_of(stacks[frame_at(thread, level)]));
    }
  }
  let row = claim_row(depth, weight);
  if (row < COUNTED) {
    for (var level = 0u; level + 1u < depth; level++) {
      harvest.rows[row + level] = slot_of(stacks[frame_at(thread, level)]);
    }
    harvest.rows[row + depth - 1u] = last;
  }
  return row != NO_ROOM;
}

// Backtracks until the subtree is done or `budget` tests are spent. The top
// frame stays in registers. `bits &= bits - 1` drops its lowest option.
fn search(thread: u32, budget: u32) {
  var depth = restore(thread);
  var top = Frame();
  if (depth > 0u) { top = stacks[frame_at(thread, depth - 1u)]; }
  while (depth > 0u && tests < budget) {
    // Step into a child, or else on to the item's next window. Either way
    // a window is filtered, so the lanes of a warp do that part together.
    let slot = slot_of(top);
    let stepping_in = top.bits != 0u;
    var window = next_window(top);
    if (stepping_in) {
      toggle(slot, true);
      window = next_item();
      mine.x++;
    }
    let next_frame = Frame(window | (windows[window].next << 16u), fitting(window));
    if (!stepping_in) {
      top = next_frame;
    } else if (has_more(next_frame)) {
      stacks[frame_at(thread, depth - 1u)] = top;
      top = next_frame;
      depth++;
    } else {
      if (window == rules.open) {
        if (!report(thread, depth, slot)) {
          mine.x--;
          break;
        }
        if (goal.first != 0u) { depth = 0u; }
      }
      toggle(slot, false);
      top.bits &= top.bits - 1u;
    }
    while (depth > 0u && !has_more(top)) {
      depth--;
      if (depth == 0u) { break; }
      top = stacks[frame_at(thread, depth - 1u)];
      toggle(slot_of(top), false);
      top.bits &= top.bits - 1u;
    }
  }
  if (depth > 0u) { stacks[frame_at(thread, depth - 1u)] = top; }
  stacks[thread].chain = depth;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  // While many threads are idle, rounds are short, so they get work soon.
  let starved = atomicLoad(&harvest.status) < crew.threads / 2u;
  if (id.x < crew.threads && stacks[id.x].chain > 0u) {
    search(id.x, select(crew.long_round, crew.short_round, starved));
  }
  add_totals(lane);
}
