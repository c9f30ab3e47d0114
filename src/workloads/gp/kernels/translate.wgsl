// Translates each tree into code for a machine with an accumulator, one thread to a tree.
// A leaf becomes an operand of its function, so there is one instruction for each function and none
// for a leaf. A value that must wait for its sibling is saved in a numbered slot: the lowest that the
// sibling leaves alone. Most values get slot 1 or 2, which an interpreter can keep in registers.
//
// An instruction, from bit 0: three operands of 7 bits, the function in 4 bits, and the slot in which
// to save the result (0 for none). An operand is a leaf (below 64), the accumulator, or a slot above it.

const ACCUMULATOR = 64u;
const FUNCTION_SHIFT = 21u;
const SAVE_SHIFT = 25u;

// The trees whose code fits the buffer at one time.
struct Batch {
  first: u32,
  count: u32,
}

@group(0) @binding(5) var<uniform> batch: Batch;
// For each tree of the batch: the number of instructions, then the instructions.
@group(0) @binding(6) var<storage, read_write> translated: array<u32>;
@group(0) @binding(7) var<storage, read> code: array<u32>;

fn operand_of(instruction: u32, index: u32) -> u32 {
  return (instruction >> (7u * index)) & 127u;
}

// The values that wait for their function: a leaf's operand, or for a computed value
// the place of its instruction (from bit 8) and the highest slot that went into it.
var<workgroup> waiting: array<array<u32, 64>, STACK>;

@compute @workgroup_size(64)
fn translate(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (id.x >= batch.count) {
    return;
  }
  let tree = batch.first + id.x;
  let size = sizes[tree];
  let base = id.x * CODE_WORDS;
  var count = 0u;
  var top = 0u;
  var at = 0u;
  while (at < size) {
    // Leaves first, so that all lanes reach a function together.
    var node = node_at(tree, at);
    while (arity(node) == 0u && at + 1u < size) {
      waiting[top][lane] = leaf_operand(node, at);
      top++;
      at++;
      node = node_at(tree, at);
    }
    var instruction = 0u;
    var highest = 0u;
    var accumulator_taken = false;
    for (var left = arity(node); left > 0u; left--) {
      top--;
      var operand = waiting[top][lane];
      if (operand > 255u) {
        let slot = select(0u, highest + 1u, accumulator_taken);
        if (slot > 0u) {
          translated[base + (operand >> 8u)] |= slot << SAVE_SHIFT;
        }
        highest = max(slot, operand & 255u);
        operand = ACCUMULATOR + slot;
        accumulator_taken = true;
      }
      instruction = (instruction << 7u) | operand;
    }
    count++;
    translated[base + count] = instruction_for(node, at, instruction);
    waiting[top][lane] = (count << 8u) | highest;
    top++;
    at++;
  }
  translated[base] = count;
}
