// The GPU twin of survey.ts. Floats are told apart by their bits where they
// may be NaN or infinite, since a compiler may assume that none is.

struct Question { tolerance: f32, typical: f32, unit: f32, finite_only: u32 }

@group(0) @binding(0) var<uniform> question: Question;
@group(0) @binding(1) var<storage> actual: array<u32>;
@group(0) @binding(2) var<storage> expected: array<u32>;
@group(0) @binding(3) var<storage, read_write> totals: array<atomic<u32>, 7>;

const ITEMS = 16u;
const SIGNED = 2u;
const INFINITY = 0x7f800000u;

// Two sums, and then five maxima.
var<workgroup> partial: array<atomic<u32>, 7>;

fn is_finite(bits: u32) -> bool {
  return (bits & ~SIGN) < INFINITY;
}

fn is_nan(bits: u32) -> bool {
  return (bits & ~SIGN) > INFINITY;
}

fn are_equal(a: u32, b: u32, kind: u32) -> bool {
  return a == b || (kind == FLOAT && ((a | b) & ~SIGN) == 0);
}

fn as_float(bits: u32, kind: u32) -> u32 {
  let whole = select(f32(bits), f32(bitcast<i32>(bits)), kind == SIGNED);
  return select(bitcast<u32>(whole), bits, kind == FLOAT);
}

// The bits of a float: how far off a value is, relative to what is allowed.
fn error_of(got: u32, wanted: u32, kind: u32) -> u32 {
  if (are_equal(got, wanted, kind) || (kind == FLOAT && is_nan(got) && is_nan(wanted))) { return 0; }
  if (kind != FLOAT || !is_finite(got) || !is_finite(wanted)) { return INFINITY; }
  let scale = 0.5 * abs(bitcast<f32>(wanted)) + 0.5 * question.typical;
  if (scale == 0) { return INFINITY; }
  let error = abs(0.5 * bitcast<f32>(got) - 0.5 * bitcast<f32>(wanted)) / scale;
  return clamp(bitcast<u32>(error), 1, INFINITY);
}

fn add_up(lane: u32, sums: vec2u, maxima: array<u32, 5>) {
  for (var i = 0; i < 2; i++) { atomicAdd(&partial[i], sums[i]); }
  for (var i = 0; i < 5; i++) { atomicMax(&partial[2 + i], maxima[i]); }
  workgroupBarrier();
  if (lane < 2) {
    atomicAdd(&totals[lane], atomicLoad(&partial[lane]));
  } else if (lane < 7) {
    atomicMax(&totals[lane], atomicLoad(&partial[lane]));
  }
}

@compute @workgroup_size(LANES)
fn survey(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first = slot_of(0);
  let first_value = expected[first.word];
  var wrong = 0u;
  var nans = 0u;
  var first_wrong = 0xffffffffu;
  var worst = 0u;
  var largest = 0u;
  var varies = false;
  var fractional = false;
  for (var item = 0u; item < ITEMS; item++) {
    let k = (group_index(group, groups) * ITEMS + item) * LANES + lane;
    if (k >= shape.scalars) { break; }
    let slot = slot_of(k);
    let wanted = expected[slot.word];
    let is_float = slot.kind == FLOAT;
    let skipped = is_float && question.finite_only == 1 && !is_finite(wanted);
    let error = select(error_of(actual[slot.word], wanted, slot.kind), 0, skipped);
    worst = max(worst, error);
    if (error > bitcast<u32>(question.tolerance)) {
      wrong++;
      first_wrong = min(first_wrong, k);
    }
    if (skipped || (is_float && is_nan(wanted))) {
      nans++;
      varies = true;
      fractional = true;
      continue;
    }
    let value = as_float(wanted, slot.kind);
    let size = value & ~SIGN;
    let units = bitcast<f32>(size) / question.unit;
    largest = max(largest, size);
    varies = varies || !are_equal(value, as_float(first_value, first.kind), FLOAT);
    varies = varies || (slot.kind == first.kind && !are_equal(wanted, first_value, slot.kind));
    fractional = fractional || !is_finite(size) || units != floor(units);
  }
  add_up(lane, vec2u(wrong, nans), array(~first_wrong, worst, largest, u32(varies), u32(fractional)));
}

@compute @workgroup_size(LANES)
fn checksum(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  var sums = vec2u();
  for (var item = 0u; item < ITEMS; item++) {
    let k = (group_index(group, groups) * ITEMS + item) * LANES + lane;
    if (k >= arrayLength(&actual)) { break; }
    let mixed = hash(actual[k] + k * 0x9e3779b9);
    sums += vec2u(mixed, mixed * (k | 1));
  }
  add_up(lane, sums, array<u32, 5>());
}
