// A stable filter in one pass (decoupled look-back). The step before makes
// several passes over memory. Here a workgroup holds a tile of masks in
// registers, publishes how many it keeps, and reads the counts of earlier
// tiles to learn where its own survivors go.
@group(0) @binding(3) var<storage, read> input: array<vec4u>;
// A status word for each tile. Hundreds of workgroups poll these, so they
// lie SPACING words apart: each has a 128-byte cache line to itself.
@group(0) @binding(4) var<storage, read_write> tiles: array<atomic<u32>>;
const SPACING = 32u;

const WORKGROUP_SIZE = 256u;
const ROWS = 8u; // A lane holds four masks of each row of the tile.
const STAGE = 2816u; // Survivors staged at once. With lanes.wgsl, 16 KB.
const LOOK = 32u; // Earlier tiles that are polled at once.
const PATIENCE = 256u; // Polls before a tile is given up on.

// A status word is 0 at first, then OWN plus the tile's own count, and at
// last UP_TO plus the count of all tiles up to it. Flag and count change in
// one atomic store, and `word % OWN` is the count.
const OWN = 1u << 30u;
const UP_TO = 2u << 30u;

var<workgroup> stage: array<u32, STAGE>;
var<workgroup> nearest: atomic<u32>;
var<workgroup> before: atomic<u32>;
var<workgroup> agreed: u32; // Broadcasts a value from lane 0.

// The index of a lane's vec4 in one row of a tile.
fn four_at(tile: u32, row: u32, lane: u32) -> u32 {
  return (tile * ROWS + row) * WORKGROUP_SIZE + lane;
}

fn load(at: u32) -> vec4u {
  return input[min(at, (segment.count - 1u) / 4u)];
}

// A bit for each survivor of four masks. Masks past the end never survive.
fn flags_of(four: vec4u, at: u32) -> u32 {
  let used = segment.used;
  let flags = u32(keep(four.x, used)) | (u32(keep(four.y, used)) << 1u)
    | (u32(keep(four.z, used)) << 2u) | (u32(keep(four.w, used)) << 3u);
  return flags & ((1u << min(4u, segment.count - min(4u * at, segment.count))) - 1u);
}

fn poll(tile: u32) -> u32 {
  var word = 0u;
  for (var tries = 0u; word == 0u && tries < PATIENCE; tries++) {
    word = atomicLoad(&tiles[tile * SPACING]);
  }
  return word;
}

// Adds the survivors of all earlier tiles to `before`, LOOK tiles at once.
// WebGPU does not promise that an earlier workgroup is running, so waiting
// for one could hang. A tile that stays silent is counted here instead.
fn look_back(tile: u32, lane: u32) {
  var end = tile;
  while (end > 0u) {
    var word = OWN;
    if (lane < min(end, LOOK)) { word = poll(end - 1u - lane); }
    // Find the nearest tile that ends the look: 2 * lane if it has UP_TO, 2
    // * lane + 1 if it is silent, and 2 * LOOK if there is none.
    if ((word & OWN) == 0u) { atomicMin(&nearest, 2u * lane + u32(word == 0u)); }
    workgroupBarrier();
    if (lane == 0u) { agreed = atomicExchange(&nearest, 2u * LOOK); }
    let stop = workgroupUniformLoad(&agreed);
    if (lane <= stop / 2u && word % OWN != 0u) { atomicAdd(&before, word % OWN); }
    if (stop == 2u * LOOK) {
      end -= min(end, LOOK);
    } else if (stop % 2u == 0u) {
      end = 0u;
    } else {
      end -= stop / 2u + 1u;
      for (var row = 0u; row < ROWS; row++) {
        let at = four_at(end, row, lane);
        atomicAdd(&before, countOneBits(flags_of(load(at), at)));
      }
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let tile = group_index(group, groups);
  if (4u * four_at(tile, 0u, 0u) >= segment.count) { return; }
  if (lane == 0u) { atomicStore(&nearest, 2u * LOOK); }
  var masks: array<vec4u, ROWS>;
  for (var row = 0u; row < ROWS; row++) { masks[row] = load(four_at(tile, row, lane)); }

  // One scan serves all eight rows: each row's count takes 16 bits.
  var flags = 0u;
  var counts = vec4u();
  for (var row = 0u; row < ROWS; row++) {
    let row_flags = flags_of(masks[row], four_at(tile, row, lane));
    flags |= row_flags << (4u * row);
    counts[row / 2u] |= countOneBits(row_flags) << (16u * (row % 2u));
  }
  let sums = scan_lanes(counts, lane);
  let pairs = (sums.all & vec4u(0xffffu)) + (sums.all >> vec4u(16u));
  let total = pairs.x + pairs.y + pairs.z + pairs.w;

  if (lane == 0u) { atomicStore(&tiles[tile * SPACING], OWN | total); }
  look_back(tile, lane);
  if (lane == 0u) { agreed = total; }
  let survivors = workgroupUniformLoad(&agreed);
  let start = atomicLoad(&before);
  if (lane == 0u) {
    atomicStore(&tiles[tile * SPACING], UP_TO | (start + total));
    if (4u * four_at(tile + 1u, 0u, 0u) >= segment.count) { atomicStore(&kept, start + total); }
  }

  // Survivors are packed in workgroup memory, so the writes are coalesced.
  for (var done = 0u; done < survivors; done += STAGE) {
    var row_start = 0u - done;
    for (var row = 0u; row < ROWS; row++) {
      let shift = 16u * (row % 2u);
      var place = row_start + ((sums.earlier[row / 2u] >> shift) & 0xffffu);
      for (var k = 0u; k < 4u; k++) {
        let survives = (flags >> (4u * row + k)) & 1u;
        if (survives != 0u && place < STAGE) { stage[place] = masks[row][k]; }
        place += survives;
      }
      row_start += (sums.all[row / 2u] >> shift) & 0xffffu;
    }
    workgroupBarrier();
    for (var i = lane; i < min(STAGE, survivors - done); i += WORKGROUP_SIZE) {
      output[start + done + i] = stage[i];
    }
    workgroupBarrier();
  }
}
