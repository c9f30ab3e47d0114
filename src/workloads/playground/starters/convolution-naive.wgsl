// A 5 × 5 blur of RGBA pixels. Each invocation loads all 25 of its pixels
// from global memory.

// blur is in percent. Below 0 it sharpens.
struct Settings { rows: i32, columns: i32, blur: i32 }

@group(0) @binding(0) var<storage> image: array<u32>;
@group(0) @binding(1) var<storage, read_write> filtered: array<u32>;
@group(0) @binding(2) var<uniform> settings: Settings;

const WEIGHTS = array(1, 4, 6, 4, 1);

// Past the edge, the nearest pixel stands in.
fn pixel(at: vec2i) -> u32 {
  let inside = clamp(at, vec2(0), vec2(settings.columns, settings.rows) - 1);
  return image[inside.y * settings.columns + inside.x];
}

fn blend(original: u32, weighted_sum: vec4i) -> u32 {
  let colour = vec4i(unpack4xU8(original));
  return pack4xU8Clamp(vec4u(max(colour + (weighted_sum / 256 - colour) * settings.blur / 100, vec4(0))));
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (at.x >= settings.columns || at.y >= settings.rows) { return; }
  var sum = vec4(0);
  for (var y = 0; y < 5; y++) {
    for (var x = 0; x < 5; x++) {
      sum += WEIGHTS[y] * WEIGHTS[x] * vec4i(unpack4xU8(pixel(at + vec2(x, y) - 2)));
    }
  }
  filtered[at.y * settings.columns + at.x] = blend(pixel(at), sum);
}
