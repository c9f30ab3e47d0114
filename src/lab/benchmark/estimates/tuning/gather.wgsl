// Looks items up in a table.
@group(0) @binding(0) var<storage, read> scrambled: array<u32>;
@group(0) @binding(1) var<storage, read> ordered: array<u32>;
@group(0) @binding(2) var<storage, read> table: array<f32>;
@group(0) @binding(3) var<storage, read_write> found: array<f32>;

@compute @workgroup_size(256)
fn random(@builtin(global_invocation_id) id: vec3u) {
  found[id.x] = table[scrambled[id.x]]; // waste
}

@compute @workgroup_size(256)
fn sorted(@builtin(global_invocation_id) id: vec3u) {
  found[id.x] = table[ordered[id.x]];
}

@compute @workgroup_size(256)
fn in_cache(@builtin(global_invocation_id) id: vec3u) {
  found[id.x] = table[scrambled[id.x] % 1048576u]; // waste
}

@compute @workgroup_size(256)
fn in_near_cache(@builtin(global_invocation_id) id: vec3u) {
  found[id.x] = table[scrambled[id.x] % 1024u];
}
