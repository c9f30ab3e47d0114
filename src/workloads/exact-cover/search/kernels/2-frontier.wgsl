// The recursion becomes a frontier: all nodes of one level lie in GPU
// memory, and one dispatch filters the options for all of them. The CPU
// waits once a level, not once a node. Where the children do not fit, it
// expands fewer parents, and comes back for the others.
struct Node { parent: u32, slot: u32 }
struct Batch {
  level: u32,
  first: u32,    // The parents are nodes[first], and so on.
  count: u32,
  children: u32, // Where the next level starts,
  room: u32,     // and how many nodes it holds.
}
@group(0) @binding(6) var<uniform> batch: Batch;
@group(0) @binding(7) var<storage, read_write> nodes: array<Node>;

const WORKGROUP_SIZE = 64u;
const OVERFLOW = 0x80000000u; // Set in `status` when the list is full.

// Rebuilds `used` from a node's ancestors, and says whether the node may
// still lead to an earlier solution than the one that is known.
fn climb(start: u32) -> bool {
  var is_later = false;
  var at = start;
  for (var level = batch.level; level > 0u; level--) {
    let node = nodes[at];
    toggle(node.slot, true);
    if (node.slot != earliest(level - 1u)) { is_later = node.slot > earliest(level - 1u); }
    at = node.parent;
  }
  return !is_later;
}

// Counts or lists the solution that ends at this node.
fn report(solution: u32) {
  var weight = 1u;
  var at = solution;
  for (var level = batch.level * goal.weighted; level > 0u; level--) {
    weight = weigh(weight, nodes[at].slot);
    at = nodes[at].parent;
  }
  let row = claim_row(batch.level, weight);
  if (row == NO_ROOM) { atomicOr(&harvest.status, OVERFLOW); }
  if (row >= COUNTED) { return; }
  at = solution;
  for (var level = batch.level; level > 0u; level--) {
    harvest.rows[row + level - 1u] = nodes[at].slot;
    at = nodes[at].parent;
  }
}

// Appends the children that one window gives. `status` counts them.
fn append(parent: u32, window: u32) {
  var bits = fitting(window);
  if (bits == 0u || atomicLoad(&harvest.status) > batch.room) { return; }
  var at = atomicAdd(&harvest.status, countOneBits(bits));
  for (; bits != 0u && at < batch.room; bits &= bits - 1u) {
    nodes[batch.children + at] = Node(parent, window * 32u + firstTrailingBit(bits));
    at++;
  }
}

fn expand(parent: u32) {
  mine.x = 1u;
  var window = next_item();
  if (window == rules.open) { report(parent); }
  loop {
    append(parent, window);
    window = windows[window].next;
    if (window == 0u) { break; }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (id.x < batch.count && climb(batch.first + id.x)) { expand(batch.first + id.x); }
  add_totals(lane);
}
