// Moves each item to another place.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> items: array<u32>;
@group(0) @binding(2) var<storage, read_write> moved: array<u32>;

@compute @workgroup_size(256)
fn bit_reversed(@builtin(global_invocation_id) id: vec3u) {
  moved[reverseBits(id.x) >> (countLeadingZeros(n) + 1u)] = items[id.x]; // waste
}

@compute @workgroup_size(256)
fn mirrored(@builtin(global_invocation_id) id: vec3u) {
  moved[n - 1u - id.x] = items[id.x];
}

@compute @workgroup_size(256)
fn dealt_to_64(@builtin(global_invocation_id) id: vec3u) {
  moved[id.x % 64u * (n / 64u) + id.x / 64u] = items[id.x]; // waste
}
