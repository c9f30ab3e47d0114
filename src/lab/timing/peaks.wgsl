// The two ceilings of a roofline: how fast this GPU moves memory, and how fast it multiplies and adds.
@group(0) @binding(0) var<storage, read> source: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> copied: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;

@compute @workgroup_size(256)
fn copy(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = id.x + id.y * groups.x * 256u;
  copied[index] = source[index];
}

// 16 independent chains of 256 multiply-adds, with no memory traffic to speak of.
@compute @workgroup_size(256)
fn multiply_add(@builtin(global_invocation_id) id: vec3u) {
  let seed = vec4f(f32(id.x & 7u)) * vec4f(0.01, 0.02, 0.03, 0.04);
  var a = seed;
  var b = seed + 0.1;
  var c = seed + 0.2;
  var d = seed + 0.3;
  for (var turn = 0; turn < 256; turn++) {
    a = fma(a, seed, seed);
    b = fma(b, seed, seed);
    c = fma(c, seed, seed);
    d = fma(d, seed, seed);
  }
  sums[id.x] = dot(a + b, c + d);
}
