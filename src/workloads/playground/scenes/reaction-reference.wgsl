// The first frame, a cell and a chemical at a time. If you change the
// chemistry, change it here too, or empty this tab. The colours are up
// to you.

struct Rates { feed: f32, kill: f32, variety: f32 }

@group(0) @binding(0) var<uniform> rates: Rates;
@group(0) @binding(1) var<uniform> n: u32;
@group(0) @binding(2) var<storage, read_write> dish: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> next: array<vec2f>;

fn radius_of(x: u32, y: u32) -> f32 {
  return length(2 * vec2f(f32(x), f32(y)) / f32(n) - 1);
}

@compute @workgroup_size(8, 8)
fn sow(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= n || id.y >= n) { return; }
  let i = id.y * n + id.x;
  next[i] = vec2f(1, 0);
  if (dish[(id.y - id.y % 8) * n + id.x - id.x % 8].x > 0.97 || radius_of(id.x, id.y) < 0.1) {
    next[i] = vec2f(0.5, dish[i].y / 2);
  }
}

@compute @workgroup_size(8, 8)
fn react(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= n || id.y >= n) { return; }
  let weights = array(0.05, 0.2, 0.05, 0.2, -1.0, 0.2, 0.05, 0.2, 0.05);
  var laplacian = vec2f();
  for (var k = 0u; k < 9; k++) {
    laplacian += weights[k] * dish[(id.y + n + k / 3 - 1) % n * n + (id.x + n + k % 3 - 1) % n];
  }
  let i = id.y * n + id.x;
  let a = dish[i].x;
  let b = dish[i].y;
  let kill = rates.kill + 0.005 * rates.variety * radius_of(id.x, id.y);
  next[i].x = saturate(a + laplacian.x - a * b * b + rates.feed * (1 - a));
  next[i].y = saturate(b + laplacian.y / 2 + a * b * b - (rates.feed + kill) * b);
}
