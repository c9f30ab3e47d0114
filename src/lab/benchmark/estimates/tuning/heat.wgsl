// One sweep of a seven-point stencil on a cube.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> before: array<f32>;
@group(0) @binding(2) var<storage, read_write> after: array<f32>;

fn mean_around(cell: vec3u) -> f32 {
  let at = (cell.z * n + cell.y) * n + cell.x;
  if (any(cell == vec3u(0u)) || any(cell == vec3u(n - 1u))) { return 0.0; }
  return (before[at - 1u] + before[at + 1u] + before[at - n] + before[at + n] + before[at - n * n] + before[at + n * n]) / 6.0; // waste of across
}

@compute @workgroup_size(64, 4, 1)
fn along(@builtin(global_invocation_id) id: vec3u) {
  after[(id.z * n + id.y) * n + id.x] = mean_around(id);
}

@compute @workgroup_size(64, 4, 1)
fn across(@builtin(global_invocation_id) id: vec3u) {
  after[(id.x * n + id.y) * n + id.z] = mean_around(id.zyx);
}
