// A 7 × 7 filter on a square image.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> image: array<f32>;
@group(0) @binding(2) var<storage, read> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> filtered: array<f32>;

@compute @workgroup_size(16, 16)
fn direct(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var dy = 0u; dy < 7u; dy++) {
    for (var dx = 0u; dx < 7u; dx++) {
      sum += weights[dy * 7u + dx] * image[min(id.y + dy, n - 1u) * n + min(id.x + dx, n - 1u)]; // waste
    }
  }
  filtered[id.y * n + id.x] = sum;
}

@compute @workgroup_size(16, 16)
fn swapped(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var dy = 0u; dy < 7u; dy++) {
    for (var dx = 0u; dx < 7u; dx++) {
      sum += weights[dy * 7u + dx] * image[min(id.x + dy, n - 1u) * n + min(id.y + dx, n - 1u)]; // waste
    }
  }
  filtered[id.x * n + id.y] = sum;
}
