// Turns a square image by a quarter.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> image: array<u32>;
@group(0) @binding(2) var<storage, read_write> turned: array<u32>;
var<workgroup> tile: array<array<u32, 33>, 32>;

@compute @workgroup_size(256)
fn flat(@builtin(global_invocation_id) id: vec3u) {
  turned[id.x % n * n + n - 1u - id.x / n] = image[id.x]; // waste
}

@compute @workgroup_size(32, 8)
fn tiled(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) at: vec3u) {
  for (var k = 0u; k < 32u; k += 8u) { tile[at.y + k][at.x] = image[(group.y * 32u + at.y + k) * n + group.x * 32u + at.x]; }
  workgroupBarrier();
  for (var k = 0u; k < 32u; k += 8u) { turned[(group.x * 32u + at.y + k) * n + n - 1u - group.y * 32u - at.x] = tile[at.x][at.y + k]; }
}
