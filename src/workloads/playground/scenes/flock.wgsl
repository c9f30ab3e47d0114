// A flock. Each bird steers by the birds within its sight: towards
// their heading, towards their middle, and away from those that are too
// near. Hold the pointer down to be a hawk.
//
// Comparing all pairs would take n * n steps. So the birds are sorted
// into a grid whose cells are as wide as a bird can see, and each bird
// searches only the nine cells around it.

struct Bird {
  position: vec2f, // From 0 to 1. The world wraps around at its edges.
  heading: vec2f,
}
struct Flock { alignment: f32, cohesion: f32, separation: f32, wind: f32 }
struct World {
  n: u32, side: u32, time: f32,
  pointer_x: f32, pointer_y: f32, pointer_down: f32,
}
struct Stretch { start: u32, end: u32 }

@group(0) @binding(0) var<uniform> flock: Flock;
@group(0) @binding(1) var<uniform> world: World;
@group(0) @binding(2) var<storage, read_write> birds: array<Bird>;
@group(0) @binding(3) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> total: atomic<u32>;
@group(0) @binding(5) var<storage, read_write> tickets: array<u32>;
@group(0) @binding(6) var<storage, read_write> stretches: array<Stretch>;
@group(0) @binding(7) var<storage, read_write> sorted: array<Bird>;
@group(0) @binding(8) var<storage, read_write> crowding: array<f32>;

const TAU = 6.2831853;
const SPEED = 0.28; // Cells a frame.

fn cell_at(position: vec2f, step: vec2i) -> u32 {
  let side = i32(world.side);
  let cell = (vec2i(fract(position) * f32(side)) + step + side) % side;
  return u32(cell.y * side + cell.x);
}

// The shortest way from one place to another, which may cross an edge.
fn way(origin: vec2f, goal: vec2f) -> vec2f {
  return goal - origin - round(goal - origin);
}

// 1. Each bird takes a ticket in its cell.
@compute @workgroup_size(64)
fn count_birds(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= world.n) { return; }
  let cell = cell_at(birds[id.x].position, vec2i());
  tickets[id.x] = atomicAdd(&counts[cell], 1);
}

// 2. Each cell reserves a stretch of the sorted list, as long as its
// count.
@compute @workgroup_size(64)
fn reserve(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= world.side * world.side) { return; }
  let count = atomicLoad(&counts[id.x]);
  let start = atomicAdd(&total, count);
  stretches[id.x] = Stretch(start, start + count);
}

// 3. A bird's ticket is its place in that stretch.
@compute @workgroup_size(64)
fn sort_birds(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= world.n) { return; }
  let bird = birds[id.x];
  let cell = cell_at(bird.position, vec2i());
  sorted[stretches[cell].start + tickets[id.x]] = bird;
}

// Slow eddies, much larger than a bird can see.
fn wind_at(position: vec2f) -> vec2f {
  let p = TAU * position;
  let t = 0.15 * world.time;
  return vec2f(sin(p.y + t), sin(p.x - 0.7 * t))
    + 0.7 * vec2f(1, -2) * sin(2 * p.x + p.y + 1.3 * t) / 2
    + 0.7 * vec2f(3, 2) * sin(2 * p.x - 3 * p.y - t) / 3;
}

fn fear_at(position: vec2f) -> vec2f {
  let away = way(vec2f(world.pointer_x, world.pointer_y), position);
  let nearness = saturate(1 - length(away) / 0.12);
  return world.pointer_down * nearness * away / (length(away) + 1e-4);
}

// 4. Each bird looks around, turns and flies.
@compute @workgroup_size(64)
fn fly(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= world.n) { return; }
  let bird = birds[id.x];
  var crowd = 0.0;
  var headings = vec2f();
  var offsets = vec2f();
  var pushes = vec2f();
  for (var k = 0; k < 9; k++) {
    let stretch = stretches[cell_at(bird.position, vec2i(k % 3, k / 3) - 1)];
    for (var j = stretch.start; j < stretch.end; j++) {
      let other = sorted[j];
      let offset = way(bird.position, other.position) * f32(world.side);
      let weight = max(0, 1 - dot(offset, offset));
      crowd += weight;
      headings += weight * other.heading;
      offsets += weight * offset;
      pushes -= weight * weight * weight * offset;
    }
  }
  crowding[id.x] = crowd;

  // A bird sees itself, so the crowd is at least 1. Pushes are not
  // averaged: they grow with the crowd, and keep a flock from
  // collapsing.
  let turn = (flock.alignment * headings + flock.cohesion * offsets) / crowd
    + flock.separation * pushes / 16
    + flock.wind * wind_at(bird.position) / f32(world.side)
    + 2 * fear_at(bird.position);
  let wanted = bird.heading + turn;
  let heading = wanted / max(length(wanted), 1e-6);
  let position = fract(bird.position + heading * SPEED / f32(world.side));
  birds[id.x] = Bird(position, heading);
}
