// Stable: a survivor's place is the number of survivors before it. `flag`
// marks them, `scan` and `spread` turn the marks into those numbers, and
// `scatter` moves the masks. Each is a pass over memory.
@group(0) @binding(3) var<storage, read> input: array<u32>;
@group(0) @binding(4) var<uniform> length: u32;
@group(0) @binding(5) var<storage, read_write> offsets: array<u32>;
@group(0) @binding(6) var<storage, read_write> sums: array<u32>;

const WORKGROUP_SIZE = 256u;
var<workgroup> partial: array<u32, WORKGROUP_SIZE>;

struct Place {
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
}

fn index(place: Place) -> u32 {
  return group_index(place.group, place.groups) * WORKGROUP_SIZE + place.lane;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn flag(place: Place) {
  let i = index(place);
  if (i < length) { offsets[i] = u32(keep(input[i], segment.used)); }
}

// Scans one workgroup's stretch, and notes its sum. The host scans the
// sums with this same kernel, and their sums, until one is left.
@compute @workgroup_size(WORKGROUP_SIZE)
fn scan(place: Place) {
  let i = index(place);
  let lane = place.lane;
  var own = 0u;
  if (i < length) { own = offsets[i]; }
  var sum = own;
  for (var distance = 1u; distance < WORKGROUP_SIZE; distance *= 2u) {
    partial[lane] = sum;
    workgroupBarrier();
    if (lane >= distance) { sum += partial[lane - distance]; }
    workgroupBarrier();
  }
  if (i < length) { offsets[i] = sum - own; }
  if (lane == WORKGROUP_SIZE - 1u && i - lane < length) { sums[i / WORKGROUP_SIZE] = sum; }
}

// Adds to each stretch the sum of all stretches before it.
@compute @workgroup_size(WORKGROUP_SIZE)
fn spread(place: Place) {
  let i = index(place);
  if (i < length) { offsets[i] += sums[i / WORKGROUP_SIZE]; }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(place: Place) {
  let i = index(place);
  if (i >= length) { return; }
  let survives = keep(input[i], segment.used);
  if (survives) { output[offsets[i]] = input[i]; }
  if (i == length - 1u) { atomicStore(&kept, offsets[i] + u32(survives)); }
}
