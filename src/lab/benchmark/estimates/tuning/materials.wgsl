// Shades each item by one of four rules.
@group(0) @binding(0) var<storage, read> items: array<f32>;
@group(0) @binding(1) var<storage, read_write> shaded: array<f32>;

fn shade(value: f32, rule: u32) -> f32 {
  var x = value;
  switch (rule) { // waste of mixed
    case 0u: { for (var k = 0; k < 150; k++) { x = x * x * 0.5 + 0.1; } }
    case 1u: { for (var k = 0; k < 150; k++) { x = x * 3.1 * (1.0 - x); } }
    case 2u: { for (var k = 0; k < 150; k++) { x = 0.9 - x * x * 0.7; } }
    default: { for (var k = 0; k < 150; k++) { x = (x + 0.3) * (0.6 - x); } }
  }
  return x;
}

@compute @workgroup_size(256)
fn mixed(@builtin(global_invocation_id) id: vec3u) {
  shaded[id.x] = shade(items[id.x], id.x % 4u);
}

@compute @workgroup_size(256)
fn grouped(@builtin(global_invocation_id) id: vec3u) {
  shaded[id.x] = shade(items[id.x], id.x / 256u % 4u);
}
