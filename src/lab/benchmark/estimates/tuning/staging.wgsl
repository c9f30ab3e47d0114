// Reverses stretches of 64 items through workgroup memory.
override WORDS = 64u;
@group(0) @binding(0) var<storage, read> items: array<f32>;
@group(0) @binding(1) var<storage, read_write> reversed: array<f32>;
var<workgroup> stage: array<f32, WORDS>;

@compute @workgroup_size(64)
fn staged(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) { // waste
  for (var k = 0u; k < 16u; k++) {
    let start = (group.x * 16u + k) * 64u;
    stage[lane] = items[start + lane];
    workgroupBarrier();
    reversed[start + lane] = stage[63u - lane];
    workgroupBarrier();
  }
}
