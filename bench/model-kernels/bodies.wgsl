// Every body pulls at every other: float arithmetic on vectors, and reads that all lanes share.
@group(0) @binding(0) var<storage> input: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let own = input[id.x].xyz;
  var force = vec3f();
  for (var other = 0u; other < arrayLength(&input); other++) {
    let body = input[other];
    let apart = body.xyz - own;
    let inverse = inverseSqrt(dot(apart, apart) + 0.01);
    force += apart * (body.w * inverse * inverse * inverse);
  }
  out[id.x] = vec4(force, 0.0);
}
