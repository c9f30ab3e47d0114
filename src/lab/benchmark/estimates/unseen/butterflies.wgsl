// A Walsh transform of the columns of each tile of 128 rows, a row in each invocation.
@group(0) @binding(0) var<storage, read> signal: array<f32>;
@group(0) @binding(1) var<storage, read_write> spectrum: array<f32>;
override PITCH = 16u;
var<workgroup> rows: array<f32, 128u * PITCH>;

@compute @workgroup_size(128)
fn transform(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var k = 0u; k < 16u; k++) {
    let i = k * 128u + lane;
    rows[i / 16u * PITCH + i % 16u] = signal[group.x * 2048u + i];
  }
  for (var half = 1u; half < 128u; half *= 2u) {
    workgroupBarrier();
    var pair: array<f32, 16>;
    for (var k = 0u; k < 16u; k++) { pair[k] = rows[(lane ^ half) * PITCH + k] + rows[lane * PITCH + k] * select(1.0, -1.0, (lane & half) != 0u); } // waste
    workgroupBarrier();
    for (var k = 0u; k < 16u; k++) { rows[lane * PITCH + k] = pair[k]; }
  }
  workgroupBarrier();
  for (var k = 0u; k < 16u; k++) {
    let i = k * 128u + lane;
    spectrum[group.x * 2048u + i] = rows[i / 16u * PITCH + i % 16u];
  }
}
