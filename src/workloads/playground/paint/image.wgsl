// Draws a buffer as an image, or where it differs from another.

struct Image {
  // Elements in a row, and along each side of a pixel.
  width: u32,
  step: u32,
  colours: u32,
  // Whether its elements are whole words that may be RGBA pixels.
  may_be_packed: u32,
  white: f32,
  tolerance: f32,
}

@group(1) @binding(0) var<uniform> image: Image;
@group(1) @binding(1) var<storage> expected: array<u32>;

const MAPPED = 0u;
const RGB = 1u;
const LINEAR_RGB = 2u;

fn to_srgb(light: vec3f) -> vec3f {
  return select(1.055 * pow(max(light, vec3f(0.003)), vec3f(1 / 2.4)) - 0.055, 12.92 * light, light < vec3f(0.0031308));
}

fn holds_pixels() -> bool {
  return image.may_be_packed != 0 && bounds[6] == 0;
}

fn colour_of(element: u32) -> vec3f {
  if (element >= source.count) { return vec3f(); }
  if (holds_pixels()) {
    return unpack4x8unorm(words[byte_of(element, 0) / 4]).rgb;
  }
  if (image.colours == MAPPED) {
    return mapped((field_of(element, 0) - lowest().x) / max(highest().x - lowest().x, 1e-30));
  }
  let colour = saturate(vector_of(element) / image.white);
  if (image.colours == LINEAR_RGB) { return to_srgb(colour); }
  return colour;
}

@compute @workgroup_size(8, 8)
fn draw_image(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= style.size)) { return; }
  put_pixel(id.xy, colour_of(image.step * (id.y * image.width + id.x)));
}

// As a share of the expected range, and negative if the two agree.
fn error_of(element: u32) -> f32 {
  if (holds_pixels()) {
    let index = byte_of(element, 0) / 4;
    let gaps = abs(unpack4x8unorm(words[index]) - unpack4x8unorm(expected[index]));
    return select(max(max(gaps.r, gaps.g), max(gaps.b, gaps.a)), -1.0, words[index] == expected[index]);
  }
  let span = max(max(abs(lowest().x), abs(highest().x)), 1e-30);
  var error = -1.0;
  for (var field = 0u; field < 4; field++) {
    let index = byte_of(element, field) / 4;
    let wanted = decode(expected[index], element, field);
    let gap = abs(field_of(element, field) - wanted);
    // Floats tell apart neither large integers, nor 0 from what is no number.
    let is_hidden = gap == 0 && source.fields[field].z == 32 && ((words[index] ^ expected[index]) << 1) != 0;
    if (is_hidden || gap > image.tolerance * (abs(wanted) + span / 2)) { error = max(error, min(gap, span) / span); }
  }
  return error;
}

// A pixel shows the worst of the elements that it stands for, so none is missed.
@compute @workgroup_size(8, 8)
fn draw_difference(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= style.size)) { return; }
  var worst = -1.0;
  for (var k = 0u; k < image.step * image.step; k++) {
    let at = image.step * id.xy + vec2u(k % image.step, k / image.step);
    let element = at.y * image.width + at.x;
    if (at.x < image.width && element < source.count) { worst = max(worst, error_of(element)); }
  }
  put_pixel(id.xy, select(mapped(0.55 + 0.45 * sqrt(max(worst, 0))), vec3f(), worst < 0));
}
