// Turns whose pairs lie within a tile run in workgroup memory, many to a
// dispatch. Only the long turns of the late stages are left to global
// memory; `stage` counts those stages.
@group(0) @binding(0) var<storage, read_write> keys: array<u32>;
@group(0) @binding(1) var<uniform> stage: u32;
@group(0) @binding(2) var<uniform> turn: u32;

const TILE_STAGES = 9u;
const LANES = 1u << (TILE_STAGES - 1);
var<workgroup> tile: array<u32, 2 * LANES>;

// Stage s merges sorted runs of 2^s keys. Its first turn pairs each key
// with its mirror image in the two runs, and later turns pair keys half as
// far apart each time. The smaller key always goes first, so n may be
// anything.
fn partner_of(i: u32, stage: u32, turn: u32) -> u32 {
  return i ^ select(1u << (stage - turn), (2u << stage) - 1, turn == 0);
}

@compute @workgroup_size(256)
fn exchange(@builtin(global_invocation_id) id: vec3u) {
  let partner = partner_of(id.x, TILE_STAGES + stage, turn);
  if (id.x < partner && partner < arrayLength(&keys)) {
    let pair = vec2(keys[id.x], keys[partner]);
    keys[id.x] = min(pair.x, pair.y);
    keys[partner] = max(pair.x, pair.y);
  }
}

// Runs the stages from `first` to `last`, as far as their turns stay within
// one tile.
fn work_on_tile(group: u32, lane: u32, first: u32, last: u32) {
  let start = group * 2 * LANES;
  for (var i = lane; i < 2 * LANES; i += LANES) {
    tile[i] = 0xffffffff;
    if (start + i < arrayLength(&keys)) { tile[i] = keys[start + i]; }
  }
  for (var s = first; s <= last; s++) {
    for (var t = u32(s == TILE_STAGES); t <= s; t++) {
      workgroupBarrier();
      // Every lane takes a pair: its lower index is the lane's number with
      // a 0 put in at the turn's bit.
      let below = (1u << (s - t)) - 1;
      let i = 2 * (lane & ~below) + (lane & below);
      let partner = partner_of(i, s, t);
      let pair = vec2(tile[i], tile[partner]);
      tile[i] = min(pair.x, pair.y);
      tile[partner] = max(pair.x, pair.y);
    }
  }
  workgroupBarrier();
  for (var i = lane; i < 2 * LANES && start + i < arrayLength(&keys); i += LANES) {
    keys[start + i] = tile[i];
  }
}

@compute @workgroup_size(LANES)
fn sort_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  work_on_tile(group.x, lane, 0, TILE_STAGES - 1);
}

@compute @workgroup_size(LANES)
fn finish_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  work_on_tile(group.x, lane, TILE_STAGES, TILE_STAGES);
}
