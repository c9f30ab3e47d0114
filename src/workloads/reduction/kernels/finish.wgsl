// Combines the workgroups' partial results, in order. The host repeats it
// until one value is left.
@group(0) @binding(0) var<uniform> earlier_count: u32;
@group(0) @binding(1) var<storage, read> earlier: array<Value>;
@group(0) @binding(2) var<storage, read_write> later: array<Value>;

const FINISH_SIZE = 256u;
var<workgroup> finishing: array<Value, FINISH_SIZE>;

fn divide_up(dividend: u32, divisor: u32) -> u32 {
  return (dividend + divisor - 1u) / divisor;
}

// The lane's number with its bits reversed. Two lanes half a workgroup
// apart get neighbouring runs, and so on down the tree. The number of lanes
// is a power of two.
fn run_of(lane: u32, lanes: u32) -> u32 {
  return (reverseBits(lane) >> 1u) >> countLeadingZeros(lanes);
}

@compute @workgroup_size(FINISH_SIZE)
fn finish(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let run_length = divide_up(earlier_count, groups.x * FINISH_SIZE);
  let start = (group.x * FINISH_SIZE + run_of(lane, FINISH_SIZE)) * run_length;
  var result = identity();
  for (var i = start; i < min(start + run_length, earlier_count); i++) {
    result = combine(result, earlier[i]);
  }
  finishing[lane] = result;
  workgroupBarrier();

  for (var active_lanes = FINISH_SIZE / 2u; active_lanes > 0u; active_lanes /= 2u) {
    if (lane < active_lanes) {
      finishing[lane] = combine(finishing[lane], finishing[lane + active_lanes]);
    }
    workgroupBarrier();
  }
  if (lane == 0u) { later[group.x] = finishing[0]; }
}
