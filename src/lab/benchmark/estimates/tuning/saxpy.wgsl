// y = 2x + z.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<storage, read> z: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;

@compute @workgroup_size(256)
fn stretch(@builtin(global_invocation_id) id: vec3u) {
  for (var k = 0u; k < 32u; k++) {
    let i = id.x * 32u + k;
    y[i] = 2.0 * x[i] + z[i]; // waste
  }
}

@compute @workgroup_size(256)
fn coalesced(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < n) { y[id.x] = 2.0 * x[id.x] + z[id.x]; }
}

@compute @workgroup_size(16)
fn small_workgroups(@builtin(global_invocation_id) id: vec3u) { // waste
  for (var k = 0u; k < 2u; k++) {
    let i = id.x + k * (n / 2u);
    y[i] = 2.0 * x[i] + z[i];
  }
}

@compute @workgroup_size(256)
fn few_workgroups(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) { // waste
  for (var i = id.x; i < n; i += groups.x * 256u) { y[i] = 2.0 * x[i] + z[i]; }
}
