// Refines one item in sixteen with many steps of Newton's method.
@group(0) @binding(0) var<storage, read> items: array<f32>;
@group(0) @binding(1) var<storage, read_write> refined: array<f32>;

fn cube_root(value: f32) -> f32 {
  var x = 1.0;
  for (var k = 0; k < 300; k++) { x += 0.2 * (value - x * x * x); }
  return x;
}

@compute @workgroup_size(128)
fn every_sixteenth(@builtin(global_invocation_id) id: vec3u) {
  var value = items[id.x];
  if (id.x % 16u == 0u) { // waste
    value = cube_root(value);
  }
  refined[id.x] = value;
}

@compute @workgroup_size(128)
fn in_runs(@builtin(global_invocation_id) id: vec3u) {
  var value = items[id.x];
  if (id.x / 128u % 16u == 0u) { value = cube_root(value); }
  refined[id.x] = value;
}
