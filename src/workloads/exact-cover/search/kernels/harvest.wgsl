// Where solutions go. Each is either listed, as a row of slots that the
// host reads, or counted here; the host adds the two.
struct Goal {
  first: u32,    // Whether only the first solution is wanted.
  listing: u32,  // Whether every solution must be listed.
  weighted: u32, // Whether any slot stands for several equal options.
  rows: u32,     // The room in the list.
  depth: u32,    // The most slots that a solution has.
  slots: u32,
}
struct Harvest {
  // Nodes, solutions, and solutions apart from equal options: each a low
  // and a high word.
  totals: array<atomic<u32>, 6>,
  listed: atomic<u32>,
  status: atomic<u32>, // For the step's own use.
  rows: array<u32>,
}
@group(0) @binding(3) var<uniform> goal: Goal;
// Each slot's weight, and then the path of the earliest solution so far.
@group(0) @binding(4) var<storage, read> notes: array<u32>;
@group(0) @binding(5) var<storage, read_write> harvest: Harvest;

// A solution's weight is the number of solutions that it stands for. From
// HEAVY on it is listed, and the host works it out without overflow.
const HEAVY = 4096u;
const COUNTED = 0xfffffffeu;
const NO_ROOM = 0xffffffffu;

// The three counts of `totals`: this thread's, and this workgroup's.
var<private> mine: vec3u;
var<workgroup> ours: array<atomic<u32>, 3>;
var<private> list_is_full: bool;

fn weigh(weight: u32, slot: u32) -> u32 {
  return min(weight * notes[slot], HEAVY);
}

// The slot that the earliest solution so far takes at this level.
fn earliest(level: u32) -> u32 {
  return notes[goal.slots + level];
}

// Gives the index at which to write a solution's slots, or COUNTED, or
// NO_ROOM: then the search must come back when the list has been drained.
fn claim_row(length: u32, weight: u32) -> u32 {
  if (!list_is_full && atomicLoad(&harvest.listed) < goal.rows) {
    let row = atomicAdd(&harvest.listed, 1u);
    if (row < goal.rows) {
      harvest.rows[row * (goal.depth + 1u)] = length;
      return row * (goal.depth + 1u) + 1u;
    }
  }
  list_is_full = true;
  if (goal.listing != 0u || weight == HEAVY) { return NO_ROOM; }
  mine += vec3u(0u, weight, 1u);
  return COUNTED;
}

// Adds every lane's counts to the totals. WGSL has no 64-bit atomics, so
// whoever wraps a low word carries into the high one.
fn add_totals(lane: u32) {
  for (var k = 0u; k < 3u; k++) { atomicAdd(&ours[k], mine[k]); }
  workgroupBarrier();
  if (lane < 3u) {
    let sum = atomicLoad(&ours[lane]);
    if (sum > 0u && atomicAdd(&harvest.totals[2u * lane], sum) > ~sum) {
      atomicAdd(&harvest.totals[2u * lane + 1u], 1u);
    }
  }
}
