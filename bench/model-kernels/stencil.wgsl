// Each cell of a square becomes the mean of its neighbours.
@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

const SIDE = 1024;

fn cell(x: i32, y: i32) -> f32 {
  return input[clamp(y, 0, SIDE - 1) * SIDE + clamp(x, 0, SIDE - 1)];
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  let y = i32(id.y);
  out[y * SIDE + x] = (cell(x - 1, y) + cell(x + 1, y) + cell(x, y - 1) + cell(x, y + 1)) / 4.0;
}
