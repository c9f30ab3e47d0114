// The mean of 64 neighbouring samples.
@group(0) @binding(0) var<storage, read> samples: array<f32>;
@group(0) @binding(1) var<storage, read_write> means: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> single: array<f32>;

@compute @workgroup_size(256)
fn one_each(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < 64u; k++) { sum += samples[id.x + k]; } // waste
  single[id.x] = sum / 64.0;
}

@compute @workgroup_size(256)
fn four_each(@builtin(global_invocation_id) id: vec3u) {
  var sums = vec4f();
  let first = id.x / 32u * 128u + id.x % 32u;
  for (var k = 0u; k < 160u; k++) {
    let sample = samples[first + k];
    sums += sample * select(vec4f(), vec4f(1.0), vec4u(k) - vec4u(0u, 32u, 64u, 96u) < vec4u(64u));
  }
  means[id.x] = sums / 64.0;
}
