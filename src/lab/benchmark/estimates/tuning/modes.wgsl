// The most common of the 16 digits among each invocation's 64.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> items: array<u32>;
@group(0) @binding(2) var<storage, read_write> modes: array<u32>;
var<workgroup> shared_counts: array<u32, 2048>;

@compute @workgroup_size(128)
fn own_array(@builtin(global_invocation_id) id: vec3u) {
  var counts: array<u32, 16>;
  for (var k = 0u; k < 8u; k++) {
    let item = items[k * n + id.x];
    for (var shift = 0u; shift < 32u; shift += 4u) {
      counts[(item >> shift) & 15u]++; // waste
    }
  }
  var best = 0u;
  for (var digit = 0u; digit < 16u; digit++) { best = max(best, counts[digit] * 16u + digit); }
  modes[id.x] = best;
}

@compute @workgroup_size(128)
fn workgroup_array(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var k = 0u; k < 8u; k++) {
    let item = items[k * n + id.x];
    for (var shift = 0u; shift < 32u; shift += 4u) { shared_counts[((item >> shift) & 15u) * 128u + lane]++; }
  }
  var best = 0u;
  for (var digit = 0u; digit < 16u; digit++) { best = max(best, shared_counts[digit * 128u + lane] * 16u + digit); }
  modes[id.x] = best;
}
