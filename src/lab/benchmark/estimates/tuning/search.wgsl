// Finds each key in a sorted list.
@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> sorted: array<u32>;
@group(0) @binding(2) var<storage, read> keys: array<u32>;
@group(0) @binding(3) var<storage, read> ordered: array<u32>;
@group(0) @binding(4) var<storage, read_write> places: array<u32>;

fn place_of(key: u32) -> u32 {
  var low = 0u;
  var high = n;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (sorted[middle] < key) { low = middle + 1u; } else { high = middle; } // waste of random_keys
  }
  return low;
}

@compute @workgroup_size(256)
fn random_keys(@builtin(global_invocation_id) id: vec3u) {
  places[id.x] = place_of(keys[id.x]);
}

@compute @workgroup_size(256)
fn sorted_keys(@builtin(global_invocation_id) id: vec3u) {
  places[id.x] = place_of(ordered[id.x]);
}
