// The brightness of each pixel of an image with 16 channels, of which three are colours.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> image: array<f32>;
@group(0) @binding(2) var<storage, read_write> brightness: array<f32>;

@compute @workgroup_size(256)
fn interleaved(@builtin(global_invocation_id) id: vec3u) {
  let at = 16u * id.x;
  brightness[id.x] = 0.2 * image[at] + 0.7 * image[at + 1u] + 0.1 * image[at + 2u]; // waste
}

@compute @workgroup_size(256)
fn planar(@builtin(global_invocation_id) id: vec3u) {
  brightness[id.x] = 0.2 * image[id.x] + 0.7 * image[id.x + n] + 0.1 * image[id.x + 2u * n];
}

@compute @workgroup_size(1)
fn one_lane(@builtin(global_invocation_id) id: vec3u) { // waste
  brightness[id.x] = 0.2 * image[id.x] + 0.7 * image[id.x + n] + 0.1 * image[id.x + 2u * n];
}
