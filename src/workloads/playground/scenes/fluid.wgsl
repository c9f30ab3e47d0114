// Ink in water, after Stam's "Stable Fluids". Drag the pointer to stir
// it.
//
// Water cannot be squeezed. So each frame finds where the flow piles up
// (its divergence), solves for the pressure that pushes back, by
// Jacobi's iteration, and takes the pressure's slope off the flow. Then
// the flow carries the ink, and itself. The grid wraps around at its
// edges.

struct Fluid { swirl: f32, jets: f32, fading: f32 }
struct World {
  n: i32, time: f32,
  pointer_x: f32, pointer_y: f32, pointer_dx: f32, pointer_dy: f32,
}

@group(0) @binding(0) var<uniform> fluid: Fluid;
@group(0) @binding(1) var<uniform> world: World;
// In cells a frame.
@group(0) @binding(2) var<storage, read_write> flow: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> new_flow: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> divergence: array<f32>;
@group(0) @binding(5) var<storage, read_write> curl: array<f32>;
@group(0) @binding(6) var<storage, read_write> pressure: array<f32>;
@group(0) @binding(7) var<storage, read_write> new_pressure: array<f32>;
@group(0) @binding(8) var<storage, read_write> ink: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> new_ink: array<vec4f>;
@group(0) @binding(10) var<storage, read_write> picture: array<u32>;

const TAU = 6.2831853;
const X = vec2i(1, 0);
const Y = vec2i(0, 1);

fn at(cell: vec2i) -> i32 {
  let laps = vec2i(cell >= vec2i(world.n)) - vec2i(cell < vec2i());
  let wrapped = cell - laps * world.n;
  return wrapped.y * world.n + wrapped.x;
}

// 1. How much leaves each cell, and how fast the flow turns there.
@compute @workgroup_size(16, 8)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let along_x = (flow[at(cell + X)] - flow[at(cell - X)]) / 2;
  let along_y = (flow[at(cell + Y)] - flow[at(cell - Y)]) / 2;
  divergence[at(cell)] = along_x.x + along_y.y;
  curl[at(cell)] = along_x.y - along_y.x;
}

// 2. One sweep of Jacobi's iteration. It starts from the last frame's
// pressure, which is nearly right already.
@compute @workgroup_size(16, 8)
fn relax(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let around = pressure[at(cell - X)] + pressure[at(cell + X)]
    + pressure[at(cell - Y)] + pressure[at(cell + Y)];
  new_pressure[at(cell)] = (around - divergence[at(cell)]) / 4;
}

// 3. The pressure pushes. A grid blurs small eddies, so a second force
// spins them up again ("vorticity confinement").
@compute @workgroup_size(16, 8)
fn push(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let slope = vec2f(pressure[at(cell + X)] - pressure[at(cell - X)],
                    pressure[at(cell + Y)] - pressure[at(cell - Y)]) / 2;
  let inward = vec2f(abs(curl[at(cell + X)]) - abs(curl[at(cell - X)]),
                     abs(curl[at(cell + Y)]) - abs(curl[at(cell - Y)]));
  let spin = curl[at(cell)] * vec2f(inward.y, -inward.x) / (length(inward) + 1e-5);
  new_flow[at(cell)] = flow[at(cell)] - slope + fluid.swirl * spin;
}

// A round brush, which is 1 in its middle.
fn brush(place: vec2f, middle: vec2f, radius: f32) -> f32 {
  let offset = (place - middle) / radius;
  return exp(-min(dot(offset, offset), 30));
}

// Goes round from amber through rose to azure.
fn hue(turns: f32) -> vec3f {
  let shares = saturate(1 - 3 * abs(fract(turns + 0.5 - vec3f(0, 1, 2) / 3) - 0.5));
  return mat3x3f(1, 0.42, 0.06, 0.9, 0.07, 0.32, 0.04, 0.42, 1) * shares;
}

// 4. Each cell takes what was upstream of it a frame ago. Then three
// jets and the pointer add flow and ink.
@compute @workgroup_size(16, 8)
fn carry(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let n = f32(world.n);
  let upstream = vec2f(cell) - clamp(new_flow[at(cell)], vec2f(-n / 8), vec2f(n / 8));
  var velocity = vec2f();
  var colour = vec3f();
  for (var k = 0; k < 4; k++) {
    let corner = vec2i(floor(upstream)) + vec2i(k % 2, k / 2);
    let shares = 1 - abs(upstream - vec2f(corner));
    velocity += shares.x * shares.y * new_flow[at(corner)];
    colour += shares.x * shares.y * ink[at(corner)].rgb;
  }

  let place = (vec2f(cell) + 0.5) / n;
  for (var jet = 0.0; jet < 3; jet += 1) {
    let angle = TAU * jet / 3 + 0.2 * world.time;
    let aim = angle + 0.6 * sin(0.9 * world.time + 2 * jet);
    let share = brush(place, 0.5 + 0.36 * vec2f(cos(angle), sin(angle)), 0.026);
    let jet_velocity = -0.011 * n * fluid.jets * vec2f(cos(aim), sin(aim));
    velocity = mix(velocity, jet_velocity, share * min(fluid.jets, 0.5));
    colour += 0.6 * fluid.jets * share * hue(jet / 3);
  }
  let drag = vec2f(world.pointer_dx, world.pointer_dy);
  let touch = brush(place, vec2f(world.pointer_x, world.pointer_y), 0.035)
    * saturate(200 * length(drag));
  flow[at(cell)] = mix(0.998 * velocity, n * drag, 0.7 * touch);
  colour += touch * hue(0.15 * world.time);
  new_ink[at(cell)] = vec4f((1 - fluid.fading) * colour, 0);
}

// 5. Ink glows, and is lit from the top left as if it were a surface.
@compute @workgroup_size(16, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let rise = length(ink[at(cell + X + Y)]) - length(ink[at(cell - X - Y)]);
  let light = 1 + clamp(rise * f32(world.n) / 200, -0.35, 0.6);
  let glow = 1 - exp(-1.4 * light * ink[at(cell)].rgb);
  picture[at(cell)] = pack4x8unorm(vec4f(vec3f(0.016, 0.02, 0.045) + glow, 1));
}
