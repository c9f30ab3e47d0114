// Lays the plate out, paints on it, and draws it. None of this is timed.
struct Brush { corner: vec2u, rows: u32, heat: f32, value: f32 }
@group(0) @binding(12) var<uniform> brush: Brush;
@group(0) @binding(13) var<uniform> picture_side: u32;
// For each column and then each row, its factor in two standing waves.
@group(0) @binding(14) var<storage, read> waves: array<vec2f>;
// For each row of a stroke, its first and last column.
@group(0) @binding(15) var<storage, read> spans: array<vec2u>;
@group(0) @binding(16) var<storage, read_write> new_source: array<f32>;
@group(0) @binding(17) var<storage, read_write> pixels: array<u32>;

@compute @workgroup_size(32, 8)
fn lay_out(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= plate.pitch || id.y > plate.n + 1u) { return; }
  var heat = FIXED;
  if (min(id.x, id.y) >= 1u && max(id.x, id.y) <= plate.n) {
    heat = dot(waves[id.x - 1u], waves[plate.n + id.y - 1u]);
  }
  new_source[id.y * plate.pitch + id.x] = heat;
}

@compute @workgroup_size(32, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  if (id.y >= brush.rows) { return; }
  let cell = brush.corner + id.xy;
  if (cell.x < spans[id.y].x || cell.x > spans[id.y].y) { return; }
  let at = cell.y * plate.pitch + cell.x;
  new_source[at] = brush.heat;
  if (brush.heat == FIXED) { after[at] = brush.value; }
}

fn cell_under(pixel: vec2u) -> u32 {
  let cell = min(pixel * plate.n / picture_side, vec2u(plate.n - 1u)) + 1u;
  return cell.y * plate.pitch + cell.x;
}

// From -1 to 1.
fn warmth(at: u32) -> f32 {
  return clamp(before[at] / max(1.0, state.largest), -1.0, 1.0);
}

// Blue through near black to orange, with a line at every tenth and
// round every fixed region.
@compute @workgroup_size(8, 8)
fn draw(@builtin(global_invocation_id) id: vec3u) {
  if (max(id.x, id.y) >= picture_side) { return; }
  let at = cell_under(id.xy);
  let east = cell_under(id.xy + vec2u(1u, 0u));
  let south = cell_under(id.xy + vec2u(0u, 1u));
  let levels = vec3f(warmth(at), warmth(east), warmth(south));
  let warm = levels.x > 0.0;
  let strong = select(vec3f(0.08, 0.42, 0.80), vec3f(0.85, 0.36, 0.05), warm);
  let pale = select(vec3f(0.72, 0.92, 1.0), vec3f(1.0, 0.90, 0.55), warm);
  let size = 2.0 * abs(levels.x);
  var colour = mix(vec3f(0.06, 0.07, 0.10), strong, sqrt(min(size, 1.0)));
  colour = mix(colour, pale, max(size - 1.0, 0.0));

  let bands = round(10.0 * levels);
  if (any(bands.yz != bands.xx)) { colour = mix(colour, vec3f(1.0), 0.22); }
  let held = vec3f(source[at], source[east], source[south]) == vec3f(FIXED);
  if (any(held) && !all(held)) { colour = vec3f(1.0); }
  pixels[id.y * picture_side + id.x] = pack4x8unorm(vec4f(colour, 1.0));
}
