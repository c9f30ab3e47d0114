// One generation of Conway's Game of Life on an n × n torus. The host swaps
// cells and next after each. Every invocation loads its nine cells from
// global memory.
@group(0) @binding(0) var<storage> cells: array<u32>;
@group(0) @binding(1) var<storage, read_write> next: array<u32>;
@group(0) @binding(2) var<uniform> n: u32;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= n || id.y >= n) { return; }
  var alive = 0u;
  for (var y = 0u; y < 3; y++) {
    for (var x = 0u; x < 3; x++) {
      alive += cells[(id.y + n + y - 1) % n * n + (id.x + n + x - 1) % n];
    }
  }
  // The count takes in the cell itself.
  next[id.y * n + id.x] = u32(alive == 3 || (alive == 4 && cells[id.y * n + id.x] == 1));
}
