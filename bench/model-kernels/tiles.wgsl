// A matrix times itself, in tiles.
@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

const SIDE = 256u;
var<workgroup> left: array<array<f32, 16>, 16>;
var<workgroup> right: array<array<f32, 16>, 16>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) own: vec3u) {
  var sum = 0.0;
  for (var corner = 0u; corner < SIDE; corner += 16u) {
    left[own.y][own.x] = input[id.y * SIDE + corner + own.x];
    right[own.y][own.x] = input[(corner + own.y) * SIDE + id.x];
    workgroupBarrier();
    for (var k = 0u; k < 16u; k++) {
      sum += left[own.y][k] * right[k][own.x];
    }
    workgroupBarrier();
  }
  out[id.y * SIDE + id.x] = sum;
}
