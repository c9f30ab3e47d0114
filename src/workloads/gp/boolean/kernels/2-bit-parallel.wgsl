// Bit-parallel, after Langdon. A lane now holds a word of 32 cases, so one
// AND is 32 gates. The stacks lie in workgroup memory with the lane as the
// last index: the lanes of a warp are at the same height, so they touch
// neighbouring words and no two share a bank.

override WORKGROUP_SIZE = 32u;

@group(0) @binding(15) var<storage, read> inputs: array<u32>;

var<workgroup> stacks: array<u32, STACK * WORKGROUP_SIZE>;

fn place(height: u32, lane: u32) -> u32 {
  return height * WORKGROUP_SIZE + lane;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn evaluate(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tree = group_index(group, groups);
  if (tree >= run.population) {
    return;
  }
  let size = sizes[tree];
  var total = 0u;
  for (var word = lane; word < WORDS; word += WORKGROUP_SIZE) {
    var top = 0u;
    for (var at = 0u; at < size; at++) {
      let node = node_at(tree, at);
      top -= arity(node);
      var value: u32;
      if (node < AND) {
        value = inputs[node * WORDS + word];
      } else {
        let a = stacks[place(top, lane)];
        let b = stacks[place(top + 1u, lane)];
        if (node == IF) {
          value = (a & b) | (~a & stacks[place(top + 2u, lane)]);
        } else {
          value = gate(node, a, b);
        }
      }
      stacks[place(top, lane)] = value;
      top++;
    }
    let wrong = stacks[place(0u, lane)] ^ inputs[WANTED * WORDS + word];
    keep_misses(tree, word, wrong);
    total += countOneBits(wrong & inputs[COUNTED * WORDS + word]);
  }
  atomicAdd(&errors[tree], total);
}
