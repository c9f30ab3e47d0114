// One case a thread. A workgroup takes one tree, and each lane runs it on
// cases of its own with a stack of truth values. All lanes read the same
// node at the same time, so the interpreter's branches never split a warp.
// But each 32-bit operation computes a single bit.

override WORKGROUP_SIZE = 64u;

@group(0) @binding(15) var<storage, read> inputs: array<u32>;

fn input_bit(row: u32, index: u32) -> u32 {
  return (inputs[row * WORDS + index / 32u] >> (index % 32u)) & 1u;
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
  var stack: array<u32, STACK>;
  var total = 0u;
  for (var index = lane; index < WORDS * 32u; index += WORKGROUP_SIZE) {
    var top = 0u;
    for (var at = 0u; at < size; at++) {
      let node = node_at(tree, at);
      top -= arity(node);
      if (node < AND) {
        stack[top] = input_bit(node, index);
      } else if (node == IF) {
        stack[top] = select(stack[top + 2u], stack[top + 1u], stack[top] == 1u);
      } else {
        stack[top] = gate(node, stack[top], stack[top + 1u]) & 1u;
      }
      top++;
    }
    let wrong = stack[0] ^ input_bit(WANTED, index);
    keep_misses(tree, index / 32u, wrong << (index % 32u));
    total += wrong & input_bit(COUNTED, index);
  }
  atomicAdd(&errors[tree], total);
}
