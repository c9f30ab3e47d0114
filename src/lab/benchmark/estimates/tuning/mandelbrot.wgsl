// The steps until each point escapes.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read_write> steps: array<u32>;

fn escape(x: u32, y: u32) -> u32 {
  let c = vec2f(f32(x), f32(y)) / f32(n) * 2.6 - vec2f(2.0, 1.3);
  var z = vec2f();
  var step = 0u;
  while (step < 200u && dot(z, z) < 4.0) { // waste of scrambled
    z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    step++;
  }
  return step;
}

@compute @workgroup_size(16, 16)
fn in_tiles(@builtin(global_invocation_id) id: vec3u) {
  steps[id.y * n + id.x] = escape(id.x, id.y);
}

@compute @workgroup_size(16, 16)
fn scrambled(@builtin(global_invocation_id) id: vec3u) {
  steps[id.y * n + id.x] = escape(id.x * 1237u % n, id.y * 733u % n);
}
