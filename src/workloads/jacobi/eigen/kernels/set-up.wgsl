// Makes random symmetric matrices, and the picture. Neither is timed.
struct Film { side: u32, frame: u32 }
@group(0) @binding(13) var<uniform> seed: u32;
@group(0) @binding(14) var<uniform> film: Film;
@group(0) @binding(15) var<storage, read_write> frames: array<f32>;

@compute @workgroup_size(64)
fn generate(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let at = group_index(group, groups) * 64u + lane;
  let matrix = at / (shape.side * shape.side);
  let place = vec2u(at / shape.side, at) % shape.side;
  let last = max(place.x, place.y);
  if (matrix < shape.batch && last < shape.n) {
    let index = min(place.x, place.y) * shape.n + last;
    entries[at] = 2.0 * to_unit(random_word(seed, matrix, index)) - 1.0;
  }
}

// Each pixel is the largest entry of its part of the first matrix.
@compute @workgroup_size(8, 8)
fn photograph(@builtin(global_invocation_id) id: vec3u) {
  if (max(id.x, id.y) >= film.side) { return; }
  let low = id.xy * shape.n / film.side;
  let high = (id.xy + 1u) * shape.n / film.side;
  var largest = 0.0;
  for (var row = low.y; row < high.y; row++) {
    for (var column = low.x; column < high.x; column++) {
      largest = max(largest, abs(entries[row * shape.side + column]));
    }
  }
  frames[(film.frame * film.side + id.y) * film.side + id.x] = largest;
}
