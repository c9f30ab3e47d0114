// The threads' stacks, and the load balancing that moves work from busy
// threads to idle ones. A frame is a window, and a bit for each of its
// options that fits and is not yet done. In every frame but the top one,
// the lowest bit is the option that the thread is now exploring.
struct Frame {
  chain: u32, // Low 16 bits: the window. High 16: the next one, or 0.
  bits: u32,
}
struct Crew { threads: u32, long_round: u32, short_round: u32 }
// For a thread, the level that it offers and its offer's rank. `idler` is a
// list of its own: in ticket k, the k-th idle thread.
struct Ticket { level: u32, rank: u32, idler: u32 }

// Offers are sorted into this many bands of depth. One more band counts
// the idle threads.
const BANDS = 32u;
const SHARE_SIZE = 256u;
const NOTHING = 0xffffffffu;

@group(0) @binding(6) var<uniform> crew: Crew;
// A row of depths, kept in `chain`, and then a row for each level.
@group(0) @binding(7) var<storage, read_write> stacks: array<Frame>;
@group(0) @binding(8) var<storage, read_write> tickets: array<Ticket>;
// The size of each band, over all workgroups.
@group(0) @binding(9) var<storage, read_write> board: array<atomic<u32>>;

var<workgroup> counts: array<atomic<u32>, BANDS + 1u>;
var<workgroup> starts: array<u32, BANDS + 1u>;

fn frame_at(thread: u32, level: u32) -> u32 { return (level + 1u) * crew.threads + thread; }
fn slot_of(frame: Frame) -> u32 { return (frame.chain & 0xffffu) * 32u + firstTrailingBit(frame.bits); }
fn next_window(frame: Frame) -> u32 { return frame.chain >> 16u; }
fn has_more(frame: Frame) -> bool { return (frame.bits | next_window(frame)) != 0u; }
fn band_of(level: u32) -> u32 { return level * BANDS / max(goal.depth, BANDS); }

// The branches that a frame can give away while it keeps one.
fn spare(frame: Frame) -> u32 {
  return countOneBits(frame.bits) + min(next_window(frame), 1u) - 1u;
}

// Gives thread 0 the root.
@compute @workgroup_size(1)
fn begin() {
  let window = next_item();
  let root = Frame(window | (windows[window].next << 16u), fitting(window));
  stacks[frame_at(0u, 0u)] = root;
  stacks[0].chain = u32(has_more(root));
}

// A counting sort. A busy thread offers its shallowest spare branches,
// which are likely the largest, and draws their ranks within their band.
@compute @workgroup_size(SHARE_SIZE)
fn offer(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let thread = id.x;
  var level = NOTHING;
  var band = BANDS;
  var branches = 0u;
  if (thread < crew.threads) {
    let depth = stacks[thread].chain;
    branches = u32(depth == 0u);
    for (var at = 0u; at < depth && branches == 0u; at++) {
      branches = spare(stacks[frame_at(thread, at)]);
      level = select(NOTHING, at, branches > 0u);
      band = band_of(at);
    }
  }
  var rank = atomicAdd(&counts[band], branches);
  workgroupBarrier();
  if (lane <= BANDS && atomicLoad(&counts[lane]) > 0u) {
    starts[lane] = atomicAdd(&board[lane], atomicLoad(&counts[lane]));
  }
  workgroupBarrier();
  if (thread >= crew.threads) { return; }
  rank += starts[band];
  tickets[thread].level = level;
  tickets[thread].rank = rank;
  if (band == BANDS) { tickets[rank].idler = thread; }
}

// The k-th branch on offer goes to the k-th idle thread, with a copy of
// the path that leads to it. `status` tells the host how many were busy.
@compute @workgroup_size(SHARE_SIZE)
fn share(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (lane <= BANDS) { starts[lane] = atomicLoad(&board[lane]); }
  workgroupBarrier();
  let thread = id.x;
  let idle = starts[BANDS];
  if (thread == 0u) { atomicStore(&harvest.status, crew.threads - idle); }
  if (thread >= crew.threads || tickets[thread].level == NOTHING) { return; }

  let level = tickets[thread].level;
  var rank = tickets[thread].rank;
  for (var band = 0u; band < band_of(level); band++) { rank += starts[band]; }
  if (rank >= idle) { return; }
  var kept = stacks[frame_at(thread, level)];
  for (; rank < idle && spare(kept) > 0u; rank++) {
    // The last branch goes first: the later windows, or the highest bit.
    var given = Frame(kept.chain, 0u);
    if (next_window(kept) == 0u) { given.bits = 1u << firstLeadingBit(kept.bits); }
    kept = Frame(kept.chain & 0xffffu, kept.bits ^ given.bits);
    let receiver = tickets[rank].idler;
    // The frames below have nothing to spare, so nothing is done twice.
    for (var below = 0u; below < level; below++) {
      stacks[frame_at(receiver, below)] = stacks[frame_at(thread, below)];
    }
    stacks[frame_at(receiver, level)] = given;
    stacks[receiver].chain = level + 1u;
  }
  stacks[frame_at(thread, level)] = kept;
}

// For the picture: how many branches are open at each level.
@compute @workgroup_size(SHARE_SIZE)
fn census(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= crew.threads) { return; }
  let depth = stacks[id.x].chain;
  for (var level = 0u; level < depth; level++) {
    let bits = stacks[frame_at(id.x, level)].bits;
    let waiting = countOneBits(bits) - u32(level + 1u < depth);
    if (waiting > 0u) { atomicAdd(&board[level], waiting); }
  }
}
