// A bitonic sort with a dispatch for every turn of every stage. Each one
// takes all keys through memory.
@group(0) @binding(0) var<storage, read_write> keys: array<u32>;
@group(0) @binding(1) var<uniform> stage: u32;
@group(0) @binding(2) var<uniform> turn: u32;

// Stage s merges sorted runs of 2^s keys. Its first turn pairs each key
// with its mirror image in the two runs, and later turns pair keys half as
// far apart each time. The smaller key always goes first, so n may be
// anything.
fn partner_of(i: u32, stage: u32, turn: u32) -> u32 {
  return i ^ select(1u << (stage - turn), (2u << stage) - 1, turn == 0);
}

@compute @workgroup_size(256)
fn exchange(@builtin(global_invocation_id) id: vec3u) {
  let partner = partner_of(id.x, stage, turn);
  if (id.x < partner && partner < arrayLength(&keys)) {
    let pair = vec2(keys[id.x], keys[partner]);
    keys[id.x] = min(pair.x, pair.y);
    keys[partner] = max(pair.x, pair.y);
  }
}
