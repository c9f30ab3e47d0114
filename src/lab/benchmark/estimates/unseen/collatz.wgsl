// The steps of Collatz's sequence from each number, 300 at most.
@group(0) @binding(0) var<storage, read_write> lengths: array<u32>;

@compute @workgroup_size(256)
fn count_steps(@builtin(global_invocation_id) id: vec3u) {
  var x = id.x + 1u;
  var steps = 0u;
  while (x > 1u && steps < 300u) { // waste
    x = select(3u * x + 1u, x / 2u, x % 2u == 0u);
    steps++;
  }
  lengths[id.x] = steps;
}
