// The mean of each column of a tall table.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> table: array<f32>;
@group(0) @binding(2) var<storage, read_write> means: array<f32>;

@compute @workgroup_size(256)
fn column_each(@builtin(global_invocation_id) id: vec3u) { // waste
  var sum = 0.0;
  for (var row = 0u; row < n; row++) { sum += table[row * 2048u + id.x]; }
  means[id.x] = sum / f32(n);
}

@compute @workgroup_size(256)
fn in_parts(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var row = 0u; row < 64u; row++) { sum += table[(id.y * 64u + row) * 2048u + id.x]; }
  means[id.y * 2048u + id.x] = sum / f32(n);
}
