// A merge sort. In each round a key finds its place by counting the keys of
// the other run that go before it.
@group(0) @binding(0) var<storage> keys: array<u32>;
@group(0) @binding(1) var<storage, read_write> merged: array<u32>;
@group(0) @binding(2) var<uniform> round: u32;

@compute @workgroup_size(256)
fn merge(@builtin(global_invocation_id) id: vec3u) {
  let n = arrayLength(&keys);
  if (id.x >= n) { return; }
  let run = 1u << round;
  let key = keys[id.x];
  let other = min(n, ((id.x / run) ^ 1) * run);
  var low = other;
  var high = min(n, other + run);
  while (low < high) {
    let middle = (low + high) / 2;
    if (keys[middle] < key || (keys[middle] == key && middle < id.x)) { low = middle + 1; } else { high = middle; }
  }
  merged[id.x / (2 * run) * 2 * run + id.x % run + low - other] = key;
}
