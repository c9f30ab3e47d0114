// Translates each tree into code for a machine with an accumulator, one
// thread to a tree. A leaf becomes an operand of its function, so there is
// one instruction for each function and none for a leaf. The last operand
// that was computed is in the accumulator, and any others are on a stack.
// An instruction whose operands are all leaves starts a new subtree, and so
// pushes the accumulator.
//
// The interpreter's tab says how an instruction is encoded: it has `emit`
// and `finish_code`, and ACCUMULATOR and POPPED, two values that are no
// leaf.

// The trees whose code fits the buffer at one time.
struct Batch {
  first: u32,
  count: u32,
}

@group(0) @binding(5) var<uniform> batch: Batch;
// CODE_LENGTH elements for each tree of the batch. The first says how many
// follow.
@group(0) @binding(6) var<storage, read_write> translated: array<vec4u>;
@group(0) @binding(7) var<storage, read> code: array<vec4u>;

var<private> code_start: u32;
var<private> code_length: u32;

fn append_code(element: vec4u) {
  code_length++;
  translated[code_start + code_length] = element;
}

// The operands that wait for their function: leaves, and POPPED for those
// that are computed.
var<workgroup> waiting: array<array<u32, 64>, STACK>;

@compute @workgroup_size(64)
fn translate(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (id.x >= batch.count) {
    return;
  }
  let tree = batch.first + id.x;
  let size = sizes[tree];
  code_start = id.x * CODE_LENGTH;
  var top = 0u;
  for (var first = 0u; first < size; first += NODES_PER_WORD) {
    let word = trees[tree * TREE_WORDS + first / NODES_PER_WORD];
    for (var i = 0u; i < NODES_PER_WORD; i++) {
      var node = extractBits(word, i * NODE_BITS, NODE_BITS);
      let count = arity(node);
      if (first + i >= size) {
        break;
      }
      if (count > 0u) {
        top -= count;
        var operands = vec3u(waiting[top][lane], 0u, 0u);
        if (count > 1u) {
          operands.y = waiting[top + 1u][lane];
        }
        if (count > 2u) {
          operands.z = waiting[top + 2u][lane];
        }
        if (operands.z == POPPED) {
          operands.z = ACCUMULATOR;
        } else if (operands.y == POPPED) {
          operands.y = ACCUMULATOR;
        } else if (operands.x == POPPED) {
          operands.x = ACCUMULATOR;
        }
        emit(node, operands);
        node = POPPED;
      }
      waiting[top][lane] = node;
      top++;
    }
  }
  finish_code(waiting[0][lane]);
  translated[code_start] = vec4u(code_length);
}
