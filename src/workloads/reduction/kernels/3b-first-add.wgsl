// First add on load. Half the lanes used to rest from the first round on;
// now each loads two items and combines them, and the host starts half as
// many workgroups.
struct Segment { count: u32, first: u32 }
@group(0) @binding(0) var<uniform> segment: Segment;
@group(0) @binding(1) var<storage, read> input: array<Item>;
@group(0) @binding(2) var<storage, read_write> partials: array<Value>;

const WORKGROUP_SIZE = 256u;
var<workgroup> partial: array<Value, WORKGROUP_SIZE>;

fn load(i: u32) -> Value {
  if (i >= segment.count) { return identity(); }
  return lift(input[i], segment.first + i);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  let i = group.x * 2u * WORKGROUP_SIZE + lane;
  partial[lane] = combine(load(i), load(i + WORKGROUP_SIZE));
  workgroupBarrier();

  for (var active_lanes = WORKGROUP_SIZE / 2u; active_lanes > 0u; active_lanes /= 2u) {
    if (lane < active_lanes) {
      partial[lane] = combine(partial[lane], partial[lane + active_lanes]);
    }
    workgroupBarrier();
  }
  if (lane == 0u) { partials[group.x] = partial[0]; }
}
