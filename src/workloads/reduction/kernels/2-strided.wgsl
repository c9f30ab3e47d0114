// The same tree, with the work handed to the first lanes, so that whole
// warps work or rest. The price: neighbouring lanes now touch words a
// stride apart, which share banks.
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
  partial[lane] = load(group.x * WORKGROUP_SIZE + lane);
  workgroupBarrier();

  for (var stride = 1u; stride < WORKGROUP_SIZE; stride *= 2u) {
    let word = 2u * stride * lane;
    if (word < WORKGROUP_SIZE) {
      partial[word] = combine(partial[word], partial[word + stride]);
    }
    workgroupBarrier();
  }
  if (lane == 0u) { partials[group.x] = partial[0]; }
}
