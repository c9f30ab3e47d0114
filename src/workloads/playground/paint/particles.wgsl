// Draws each element as a speck of light. Fields 0 to 2 are its place, and 3 and 4 its heading.

struct Particles {
  is_3d: u32,
  by_heading: u32,
  // Of a speck, in pixels.
  radius: f32,
  exposure: f32,
  // The share of the light that is left in the next frame.
  trail: f32,
  yaw: f32,
  pitch: f32,
}

@group(1) @binding(2) var<uniform> particles: Particles;
// Red, green and blue for each pixel.
@group(1) @binding(3) var<storage, read_write> new_light: array<atomic<u32>>;
@group(1) @binding(4) var<storage, read_write> light: array<u32>;

const FULL_LIGHT = 1024.0;
const BACKGROUND = vec3f(0.016, 0.02, 0.045);
const CAMERA_DISTANCE = 2.2;

fn turned(point: vec2f, angle: f32) -> vec2f {
  return point * cos(angle) + vec2f(-point.y, point.x) * sin(angle);
}

// From -0.5 to 0.5 across and down, and the particle's brightness.
fn projected(element: u32) -> vec3f {
  let sides = highest() - lowest();
  let side = max(max(sides.x, sides.y), max(sides.z, 1e-30));
  let place = clamp((vector_of(element) - (lowest() + highest()) / 2), vec3f(-side), vec3f(side)) / side;
  if (particles.is_3d == 0) { return vec3f(place.xy, 1); }
  let level = turned(place.xz, particles.yaw);
  let upright = turned(vec2f(place.y, level.y), particles.pitch);
  let nearness = CAMERA_DISTANCE / (CAMERA_DISTANCE - upright.y);
  return vec3f(0.58 * nearness * vec2f(level.x, -upright.x), nearness * nearness);
}

@compute @workgroup_size(LANES)
fn add_light(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
             @builtin(local_invocation_index) lane: u32) {
  let element = group_index(group, groups) * LANES + lane;
  if (element >= source.count) { return; }
  let seen = projected(element);
  var colour = vec3f(FULL_LIGHT * seen.z);
  if (particles.by_heading != 0) {
    colour *= mapped(0.5 + atan2(field_of(element, 4), field_of(element, 3) + 1e-20) / 6.2831853);
  }
  let centre = (seen.xy + 0.5) * vec2f(style.size) - 0.5;
  let first = max(vec2i(ceil(centre - particles.radius)), vec2i());
  let last = min(vec2i(floor(centre + particles.radius)), vec2i(style.size) - 1);
  for (var y = first.y; y <= last.y; y++) {
    for (var x = first.x; x <= last.x; x++) {
      let share = vec3u(colour * saturate(1 - distance(vec2f(vec2i(x, y)), centre) / particles.radius));
      let at = 3 * (u32(y) * style.size.x + u32(x));
      atomicAdd(&new_light[at], share.r);
      atomicAdd(&new_light[at + 1], share.g);
      atomicAdd(&new_light[at + 2], share.b);
    }
  }
}

// Light saturates as on film, and then fades.
@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= style.size)) { return; }
  let at = 3 * (id.y * style.size.x + id.x);
  let amount = vec3f(vec3u(light[at], light[at + 1], light[at + 2]));
  let exposed = 1 - exp(-amount * particles.exposure / FULL_LIGHT);
  put_pixel(id.xy, select(mapped(exposed.r), mix(BACKGROUND, vec3f(1), exposed), particles.by_heading != 0));
  for (var k = 0u; k < 3; k++) { light[at + k] = u32(amount[k] * particles.trail); }
}
