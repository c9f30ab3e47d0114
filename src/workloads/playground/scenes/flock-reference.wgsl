// Finds each bird's neighbours in another way, with a linked list for
// each cell, and gives the crowding that they make. How birds steer is
// up to you.

struct Bird { position: vec2f, heading: vec2f }

@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage> birds: array<Bird>;
// A link is a bird's index plus 1, and 0 ends a list.
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> tickets: array<u32>;
@group(0) @binding(4) var<storage, read_write> crowding: array<f32>;

fn cell_of(bird: u32, dx: u32, dy: u32) -> u32 {
  let cell = vec2u(fract(birds[bird].position) * f32(side));
  return (cell.y + dy) % side * side + (cell.x + dx) % side;
}

@compute @workgroup_size(64)
fn link(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&birds)) { return; }
  tickets[id.x] = atomicExchange(&counts[cell_of(id.x, 0, 0)], id.x + 1);
}

@compute @workgroup_size(64)
fn search(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&birds)) { return; }
  var crowd = 0.0;
  for (var dy = side - 1; dy <= side + 1; dy++) {
    for (var dx = side - 1; dx <= side + 1; dx++) {
      var next = atomicLoad(&counts[cell_of(id.x, dx, dy)]);
      while (next != 0) {
        let gap = fract(abs(birds[next - 1].position - birds[id.x].position));
        let cells = min(gap, 1 - gap) * f32(side);
        crowd += max(0, 1 - dot(cells, cells));
        next = tickets[next - 1];
      }
    }
  }
  crowding[id.x] = crowd;
}
