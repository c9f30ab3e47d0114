// Smooths a short ring of values, 1,000 times.
@group(0) @binding(0) var<storage, read> before: array<f32>;
@group(0) @binding(1) var<storage, read_write> after: array<f32>;
var<workgroup> ring: array<f32, 256>;

@compute @workgroup_size(256)
fn one_step(@builtin(local_invocation_index) lane: u32) { // waste
  after[lane] = 0.5 * (before[(lane + 255u) % 256u] + before[(lane + 1u) % 256u]);
}

@compute @workgroup_size(256)
fn all_steps(@builtin(local_invocation_index) lane: u32) { // waste
  var value = before[lane];
  for (var step = 0; step < 1000; step++) {
    ring[lane] = value;
    workgroupBarrier();
    value = 0.5 * (ring[(lane + 255u) % 256u] + ring[(lane + 1u) % 256u]);
    workgroupBarrier();
  }
  after[lane] = value;
}
