// Follows links through a table.
@group(0) @binding(0) var<storage, read> next: array<u32>;
@group(0) @binding(1) var<storage, read_write> ends: array<u32>;

@compute @workgroup_size(64)
fn few_walkers(@builtin(global_invocation_id) id: vec3u) { // waste
  var at = id.x;
  for (var k = 0u; k < 2048u; k++) { at = next[(at + k) % arrayLength(&next)]; }
  ends[id.x] = at;
}

@compute @workgroup_size(256)
fn many_walkers(@builtin(global_invocation_id) id: vec3u) {
  var at = id.x;
  for (var k = 0u; k < 16u; k++) {
    at = next[(at + k) % arrayLength(&next)]; // waste
  }
  ends[id.x] = at;
}

@compute @workgroup_size(256)
fn in_step(@builtin(global_invocation_id) id: vec3u) {
  var at = id.x / 256u;
  for (var k = 0u; k < 64u; k++) {
    at = next[(at / 32u * 32u + k * 4096u) % 1048576u]; // waste
  }
  ends[id.x] = at;
}
