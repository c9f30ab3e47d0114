// A scan over the lanes of a workgroup with two barriers: a few lanes each
// run along a stretch of 16, and every lane adds the stretches before its
// own. A spare place after each stretch keeps them in different banks.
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
