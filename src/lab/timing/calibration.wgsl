// Small kernels that each keep one part of a GPU busy. `calibration.ts` times them.
struct Settings {
  // Indices are wrapped by this mask, or by this count.
  mask: u32,
  count: u32,
  stride: u32,
  turns: u32,
}
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read> words: array<u32>;
@group(0) @binding(2) var<storage, read> vectors: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> sink: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> counters: array<atomic<u32>>;

override LANES = 256u;
override TILE_WORDS = 1u;
var<workgroup> tile: array<u32, TILE_WORDS>;
var<workgroup> rows: array<vec4u, 512>;
var<workgroup> bins: array<atomic<u32>, 32>;

fn scramble(value: u32) -> u32 {
  let mixed = value * 747796405u + 2891336453u;
  let shifted = ((mixed >> ((mixed >> 28u) + 4u)) ^ mixed) * 277803737u;
  return shifted ^ (shifted >> 22u);
}

// The compiler cannot tell that the test fails, so it must compute the value.
fn keep(value: vec4u) {
  if (dot(value, vec4u(1u)) == 0x12345678u) { sink[0] = value; }
}

// The k-th of a lane's four items. A workgroup's items lie side by side.
fn item(id: vec3u, k: u32) -> u32 {
  return (id.x / 256u * 4u + k) * 256u + id.x % 256u;
}

@compute @workgroup_size(256)
fn read_vectors(@builtin(global_invocation_id) id: vec3u) {
  var sum = vec4u();
  for (var k = 0u; k < 4u; k++) { sum += vectors[item(id, k) % settings.count]; }
  keep(sum);
}

@compute @workgroup_size(256)
fn write_vectors(@builtin(global_invocation_id) id: vec3u) {
  for (var k = 0u; k < 4u; k++) { sink[item(id, k) % settings.count] = vec4u(); }
}

@compute @workgroup_size(256)
fn read_strided(@builtin(global_invocation_id) id: vec3u) {
  var sum = vec4u();
  for (var k = 0u; k < 4u; k++) { sum[k] = words[(item(id, k) * settings.stride) & settings.mask]; }
  keep(sum);
}

@compute @workgroup_size(256)
fn read_scattered(@builtin(global_invocation_id) id: vec3u) {
  var sum = vec4u();
  for (var k = 0u; k < 4u; k++) { sum[k] = words[scramble(item(id, k)) & settings.mask]; }
  keep(sum);
}

@compute @workgroup_size(256)
fn read_near(@builtin(local_invocation_index) lane: u32) {
  var sum = vec4u();
  for (var turn = 0u; turn < settings.turns; turn++) {
    for (var k = 0u; k < 8u; k++) { sum += vectors[((lane + turn * settings.stride) & 127u) + 16u * k]; }
  }
  keep(sum);
}

@compute @workgroup_size(256)
fn read_workgroup(@builtin(local_invocation_index) lane: u32) {
  rows[lane] = vec4u(settings.mask);
  workgroupBarrier();
  var sum = vec4u();
  for (var turn = 0u; turn < settings.turns; turn++) {
    for (var k = 0u; k < 8u; k++) { sum += rows[((lane + turn * settings.stride) & 255u) + 32u * k]; }
  }
  keep(sum);
}

@compute @workgroup_size(256)
fn add_scattered(@builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&counters[scramble(id.x) & settings.mask], 1u);
}

// No compiler combines exchanges, so each takes its own turn.
@compute @workgroup_size(256)
fn exchange_one(@builtin(global_invocation_id) id: vec3u) {
  atomicExchange(&counters[0], id.x);
}

// Lanes meet at two words. With a `TILE_WORDS` of 1, they only count.
@compute @workgroup_size(256)
fn add_in_workgroup(@builtin(local_invocation_index) lane: u32) {
  for (var turn = 0u; turn < settings.turns; turn++) {
    for (var k = 0u; k < 4u; k++) { atomicAdd(&bins[(lane + turn + k) & 1u], select(turn, 1u, TILE_WORDS == 1u)); }
  }
  workgroupBarrier();
  keep(vec4u(atomicLoad(&bins[lane % 32u])));
}

@compute @workgroup_size(256)
fn integers(@builtin(global_invocation_id) id: vec3u) {
  var a = vec4u(id.x) + vec4u(0u, 1u, 2u, 3u);
  var b = a * settings.stride;
  for (var turn = 0; turn < 256; turn++) {
    a = (a >> vec4u(3u)) ^ b;
    b = (b >> vec4u(5u)) ^ a;
  }
  keep(a + b);
}

@compute @workgroup_size(256)
fn roots(@builtin(global_invocation_id) id: vec3u) {
  var x = vec4f(f32(id.x)) + vec4f(1.0, 2.0, 3.0, 4.0);
  for (var turn = 0; turn < 256; turn++) { x = inverseSqrt(x); }
  keep(bitcast<vec4u>(x));
}

@compute @workgroup_size(LANES)
fn open_loop(@builtin(global_invocation_id) id: vec3u) {
  var x = f32(id.x);
  for (var turn = 0u; turn < settings.turns; turn += settings.stride) { x = x * x + 0.25; }
  keep(vec4u(bitcast<u32>(x)));
}

// As `open_loop`, with 64 more dependent instructions in each turn.
@compute @workgroup_size(1)
fn dependent() {
  var x = f32(settings.mask);
  for (var turn = 0u; turn < settings.turns; turn += settings.stride) {
    for (var k = 0; k < 65; k++) { x = x * x + 0.25; }
  }
  keep(vec4u(bitcast<u32>(x)));
}

@compute @workgroup_size(256)
fn barriers(@builtin(local_invocation_index) lane: u32) {
  var sum = lane;
  for (var turn = 0u; turn < settings.turns; turn += settings.stride) {
    sum += turn ^ sum;
    workgroupBarrier();
  }
  keep(vec4u(sum));
}

// Each load's address needs the load before. The words are all 0.
@compute @workgroup_size(1)
fn chase() {
  var at = 0u;
  for (var turn = 0u; turn < settings.turns; turn += settings.stride) {
    at = (at * 1664525u + 1013904224u + words[at]) & settings.mask;
  }
  keep(vec4u(at));
}

@compute @workgroup_size(LANES)
fn nothing(@builtin(global_invocation_id) id: vec3u) {
  keep(vec4u(id.x & settings.mask));
}

// Counts the workgroups that have started and not yet ended, and keeps the largest count. None waits for another.
@compute @workgroup_size(LANES)
fn in_flight(@builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) {
    atomicMax(&counters[1], atomicAdd(&counters[0], 1u) + 1u);
    var x = f32(settings.mask);
    for (var turn = 0u; turn < settings.turns; turn++) { x = sin(x); }
    tile[settings.stride % TILE_WORDS] = bitcast<u32>(x);
  }
  workgroupBarrier();
  if (lane == 0u) { atomicSub(&counters[0], 1u + u32(tile[settings.count % TILE_WORDS] == 1u)); }
}
