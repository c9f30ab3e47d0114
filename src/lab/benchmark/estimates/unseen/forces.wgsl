// The pull of all bodies on each.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> bodies: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> pulls: array<vec4f>;
var<workgroup> tile: array<vec4f, 256>;

fn pull(on: vec4f, other: vec4f) -> vec3f {
  let apart = other.xyz - on.xyz;
  let inverse = inverseSqrt(dot(apart, apart) + 0.01);
  return apart * (other.w * inverse * inverse * inverse);
}

@compute @workgroup_size(256)
fn from_storage(@builtin(global_invocation_id) id: vec3u) {
  let own = bodies[id.x];
  var sum = vec3f();
  for (var k = 0u; k < n; k++) { // waste
    sum += pull(own, bodies[k]);
  }
  pulls[id.x] = vec4f(sum, 0.0);
}

@compute @workgroup_size(256)
fn from_tiles(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let own = bodies[id.x];
  var sum = vec3f();
  for (var start = 0u; start < n; start += 256u) {
    tile[lane] = bodies[start + lane];
    workgroupBarrier();
    for (var k = 0u; k < 256u; k++) { sum += pull(own, tile[k]); }
    workgroupBarrier();
  }
  pulls[id.x] = vec4f(sum, 0.0);
}
