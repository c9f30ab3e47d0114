// Twelve steps of a decay.
@group(0) @binding(0) var<storage, read_write> amounts: array<vec2f>;

@compute @workgroup_size(256)
fn one_step(@builtin(global_invocation_id) id: vec3u) { // waste
  amounts[id.x] = amounts[id.x] * 0.9 + 0.01;
}

@compute @workgroup_size(256)
fn four_steps(@builtin(global_invocation_id) id: vec3u) {
  var amount = amounts[id.x];
  for (var k = 0; k < 4; k++) { amount = amount * 0.9 + 0.01; }
  amounts[id.x] = amount;
}
