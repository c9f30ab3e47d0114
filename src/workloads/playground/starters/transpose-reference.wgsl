// The definition: each element of the result fetches its mirror image.
@group(0) @binding(0) var<storage> matrix: array<u32>;
@group(0) @binding(1) var<storage, read_write> turned: array<u32>;
@group(0) @binding(2) var<uniform> n: u32;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < n * n) {
    turned[id.x] = matrix[id.x % n * n + id.x / n];
  }
}
