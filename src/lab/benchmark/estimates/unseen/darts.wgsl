// Throws darts at a square, and counts those that land in a circle.
@group(0) @binding(0) var<storage, read_write> hits: array<atomic<u32>>;
var<workgroup> own: atomic<u32>;

fn lands_inside(dart: u32) -> bool {
  var bits = dart * 0x9e3779b9u;
  bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
  bits ^= bits >> 13u;
  let point = vec2f(f32(bits & 0xffffu), f32(bits >> 16u)) / 65536.0;
  return dot(point, point) < 1.0;
}

@compute @workgroup_size(256)
fn one_counter(@builtin(global_invocation_id) id: vec3u) {
  for (var k = 0u; k < 256u; k++) {
    if (lands_inside(id.x * 256u + k)) {
      atomicAdd(&hits[0], 1u); // waste
    }
  }
}

@compute @workgroup_size(256)
fn counted_first(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  var count = 0u;
  for (var k = 0u; k < 256u; k++) { count += u32(lands_inside(id.x * 256u + k)); }
  atomicAdd(&own, count);
  workgroupBarrier();
  if (lane == 0u) { atomicAdd(&hits[0], atomicLoad(&own)); }
}
