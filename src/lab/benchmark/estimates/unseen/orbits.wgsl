// Follows the logistic map from each item.
@group(0) @binding(0) var<uniform> steps: u32;
@group(0) @binding(1) var<storage, read> starts: array<f32>;
@group(0) @binding(2) var<storage, read_write> ends: array<f32>;

@compute @workgroup_size(256)
fn while_loop(@builtin(global_invocation_id) id: vec3u) {
  var x = starts[id.x];
  var left = steps;
  while (left != 0u) { // waste
    x = 3.2 * x * (1.0 - x);
    left -= 1u;
  }
  ends[id.x] = x;
}

@compute @workgroup_size(256)
fn constant_bound(@builtin(global_invocation_id) id: vec3u) {
  var x = starts[id.x];
  for (var k = 0; k < 500; k++) { x = 3.2 * x * (1.0 - x); }
  ends[id.x] = x;
}

@compute @workgroup_size(256)
fn waves(@builtin(global_invocation_id) id: vec3u) {
  var x = starts[id.x];
  for (var k = 0; k < 100; k++) { x = sin(3.0 * x) * exp(-x * x); }
  ends[id.x] = x;
}
