// Counts how often each of 26 letters occurs.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> text: array<u32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
var<workgroup> own: array<atomic<u32>, 26>;

@compute @workgroup_size(256)
fn in_storage(@builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&counts[text[id.x] % 26u], 1u); // waste
}

@compute @workgroup_size(256)
fn in_workgroup(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  atomicAdd(&own[text[id.x] % 26u], 1u);
  workgroupBarrier();
  if (lane < 26u) { atomicAdd(&counts[lane], atomicLoad(&own[lane])); } // waste
}

@compute @workgroup_size(256)
fn coarsened(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var k = 0u; k < 32u; k++) { atomicAdd(&own[text[(group.x * 32u + k) * 256u + lane] % 26u], 1u); }
  workgroupBarrier();
  if (lane < 26u) { atomicAdd(&counts[lane], atomicLoad(&own[lane])); }
}
