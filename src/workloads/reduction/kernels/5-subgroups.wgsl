// Vector loads and subgroups. Each load now brings four numbers, which
// keeps enough bytes in flight to fill the memory bus. In place of the
// tree, the lanes of one subgroup (a warp) exchange registers directly, so
// only one barrier is left.
enable subgroups;
diagnostic(off, subgroup_uniformity);
struct Segment { count: u32, first: u32 }
@group(0) @binding(0) var<uniform> segment: Segment;
@group(0) @binding(1) var<storage, read> input: array<Four>;
@group(0) @binding(2) var<storage, read_write> partials: array<Value>;

const WORKGROUP_SIZE = 256u;
var<workgroup> partial: array<Value, WORKGROUP_SIZE>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(subgroup_invocation_id) subgroup_lane: u32,
  @builtin(subgroup_size) subgroup_size: u32,
) {
  let whole_fours = segment.count / ITEMS_IN_FOUR;
  var result = identity();
  var i = group.x * WORKGROUP_SIZE + lane;
  for (; i < whole_fours; i += groups.x * WORKGROUP_SIZE) {
    result = combine(result, lift_four(input[i], segment.first + i * ITEMS_IN_FOUR));
  }
  // One lane takes the last one to three items.
  if (i == whole_fours && i * ITEMS_IN_FOUR < segment.count) {
    result = combine(result, lift_some(input[i], segment.first + i * ITEMS_IN_FOUR, segment.count % ITEMS_IN_FOUR));
  }
  partial[lane] = result;
  workgroupBarrier();

  // WGSL does not say which lanes form a subgroup, so the one that holds
  // lane 0 does the rest.
  if (subgroupAny(lane == 0u)) {
    result = identity();
    for (var word = subgroup_lane; word < WORKGROUP_SIZE; word += subgroup_size) {
      result = combine(result, partial[word]);
    }
    for (var distance = subgroup_size / 2u; distance > 0u; distance /= 2u) {
      result = combine(result, exchange(result, distance));
    }
    if (lane == 0u) { partials[group.x] = result; }
  }
}
