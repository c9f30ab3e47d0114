// Hillis and Steele's scan. In round r every element adds the one 2^r
// places back, so all n elements go through memory log n times. The host
// swaps sums and spare after each round.
@group(0) @binding(0) var<storage> values: array<i32>;
@group(0) @binding(1) var<storage, read_write> sums: array<i32>;
@group(0) @binding(2) var<storage, read_write> spare: array<i32>;
@group(0) @binding(3) var<uniform> round: u32;

@compute @workgroup_size(256)
fn start(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&sums)) {
    sums[id.x] = values[id.x];
  }
}

@compute @workgroup_size(256)
fn reach_back(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&sums)) { return; }
  let distance = 1u << round;
  var sum = sums[id.x];
  if (id.x >= distance) {
    sum += sums[id.x - distance];
  }
  spare[id.x] = sum;
}
