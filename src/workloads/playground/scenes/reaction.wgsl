// Reaction and diffusion, by the model of Gray and Scott. Two chemicals
// spread over a dish. Where they meet, B turns A into more B. A is fed
// in, and B is killed off, and those two rates decide what grows:
// coral, worms or spots. Hold the pointer down to wipe the dish, and
// watch it heal.

struct Rates { feed: f32, kill: f32, variety: f32 }
struct World { n: i32, pointer_x: f32, pointer_y: f32, pointer_down: f32 }

@group(0) @binding(0) var<uniform> rates: Rates;
@group(0) @binding(1) var<uniform> world: World;
// Each cell holds (A, B). The dish wraps around at its edges.
@group(0) @binding(2) var<storage, read_write> dish: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> next: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> picture: array<u32>;

const DIFFUSION = vec2f(1, 0.5);
const X = vec2i(1, 0);
const Y = vec2i(0, 1);

fn at(cell: vec2i) -> i32 {
  let laps = vec2i(cell >= vec2i(world.n)) - vec2i(cell < vec2i());
  let wrapped = cell - laps * world.n;
  return wrapped.y * world.n + wrapped.x;
}

// From 0 in the middle of the dish to 1 at the middle of an edge.
fn radius_of(cell: vec2i) -> f32 {
  return length(2 * vec2f(cell) / f32(world.n) - 1);
}

// The first frame only. The dish starts as noise, and the few blocks
// with the largest numbers become drops of B.
@compute @workgroup_size(16, 8)
fn sow(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let is_drop = dish[at(cell / 8 * 8)].x > 0.97 || radius_of(cell) < 0.1;
  next[at(cell)] = select(vec2f(1, 0), vec2f(0.5, 0.5 * dish[at(cell)].y), is_drop);
}

// One short step in time. A frame takes many.
@compute @workgroup_size(16, 8)
fn react(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let here = dish[at(cell)];
  let sides = dish[at(cell - X)] + dish[at(cell + X)]
    + dish[at(cell - Y)] + dish[at(cell + Y)];
  let corners = dish[at(cell - X - Y)] + dish[at(cell + X - Y)]
    + dish[at(cell - X + Y)] + dish[at(cell + X + Y)];
  let spread = DIFFUSION * (0.2 * sides + 0.05 * corners - here);

  // More is killed towards the rim, so that several patterns grow in
  // one dish.
  let kill = rates.kill + 0.005 * rates.variety * radius_of(cell);
  let turned = here.x * here.y * here.y;
  let change = vec2f(rates.feed * (1 - here.x) - turned,
                     turned - (rates.feed + kill) * here.y);

  let tip = vec2f(world.pointer_x, world.pointer_y) * f32(world.n);
  let reach = distance(vec2f(cell), tip) / (0.06 * f32(world.n));
  var amounts = saturate(here + spread + change);
  if (world.pointer_down > 0 && reach < 1) {
    // A drop in the middle starts new growth, even in a dish that has
    // died.
    amounts = select(vec2f(1, 0), vec2f(0.5, 0.25), reach < 0.3);
  }
  next[at(cell)] = amounts;
}

const GOLD = vec3f(1, 0.78, 0.36);
const ROSE = vec3f(1, 0.33, 0.4);
const AZURE = vec3f(0.25, 0.62, 1);
const VIOLET = vec3f(0.1, 0.05, 0.2);
const NIGHT = vec3f(0.016, 0.02, 0.045);

// B is drawn as the height of a glazed surface.
@compute @workgroup_size(16, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (any(cell >= vec2i(world.n))) { return; }
  let amounts = dish[at(cell)];
  let normal = normalize(vec3f(
    dish[at(cell - X)].y - dish[at(cell + X)].y,
    dish[at(cell - Y)].y - dish[at(cell + Y)].y, 0.16));
  let lit = saturate(dot(normal, normalize(vec3f(-0.5, -0.6, 0.7))));
  let outward = smoothstep(0.1, 1.15, radius_of(cell));
  let glaze = mix(mix(GOLD, ROSE, saturate(2 * outward)),
                  AZURE, saturate(2 * outward - 1));
  let coral = glaze * (0.3 + 0.85 * lit) + 0.45 * pow(lit + 1e-6, 30);
  let water = mix(VIOLET, NIGHT, amounts.x);
  let colour = mix(water, coral, smoothstep(0.1, 0.22, amounts.y));
  picture[at(cell)] = pack4x8unorm(vec4f(colour, 1));
}
