// An exclusive prefix sum over a workgroup, with only two barriers. A few
// lanes each scan a stretch of 16 values, and then every lane adds the
// totals of the stretches before its own. A 17th word after each stretch
// holds its total, and keeps the stretches in different banks.
struct Sums { earlier: vec4u, all: vec4u }

const STRETCHES = WORKGROUP_SIZE / 16u;
var<workgroup> running: array<vec4u, STRETCHES * 17u>;

fn scan_lanes(own: vec4u, lane: u32) -> Sums {
  let place = lane + lane / 16u;
  running[place] = own;
  workgroupBarrier();
  if (lane < STRETCHES) {
    var sum = vec4u();
    for (var k = 0u; k < 16u; k++) {
      let next = running[lane * 17u + k];
      running[lane * 17u + k] = sum;
      sum += next;
    }
    running[lane * 17u + 16u] = sum;
  }
  workgroupBarrier();
  var sums = Sums(running[place], vec4u());
  for (var stretch = 0u; stretch < STRETCHES; stretch++) {
    if (stretch == lane / 16u) { sums.earlier += sums.all; }
    sums.all += running[stretch * 17u + 16u];
  }
  return sums;
}
