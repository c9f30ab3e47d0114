// The rules as they are usually told: a cell is born with three neighbours,
// and survives with two or three.
@group(0) @binding(0) var<storage> cells: array<u32>;
@group(0) @binding(1) var<storage, read_write> next: array<u32>;
@group(0) @binding(2) var<uniform> n: u32;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= n || id.y >= n) { return; }
  let left = (id.x + n - 1) % n;
  let right = (id.x + 1) % n;
  let above = (id.y + n - 1) % n * n;
  let level = id.y * n;
  let below = (id.y + 1) % n * n;
  let neighbours = cells[above + left] + cells[above + id.x] + cells[above + right]
    + cells[level + left] + cells[level + right]
    + cells[below + left] + cells[below + id.x] + cells[below + right];
  next[level + id.x] = select(u32(neighbours == 3), cells[level + id.x], neighbours == 2);
}
