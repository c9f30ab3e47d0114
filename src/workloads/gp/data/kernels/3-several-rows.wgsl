// Eight rows a thread. Decoding a node costs far more than its one
// addition, so a lane now decodes once for eight rows: two quads, or vec4s.
// The trees are also translated first (translate.wgsl). Leaves then cost no
// instruction, and the latest value stays in an accumulator in registers,
// where the step before kept it on a stack in memory.

override WORKGROUP_SIZE = 64u;

// An instruction is four words: three operands and the function. These are
// the nodes of symbols 13 to 15, which no operator has.
const ACCUMULATOR = 27u;
const POPPED = 29u;
// `apply` gives its first operand for an operation that it does not know.
const COPY = 31u;

struct Rows {
  low: vec4f,
  high: vec4f,
}

var<private> accumulator: Rows;
var<private> stack: array<Rows, STACK>;
var<private> top: u32;

fn fetch(operand: u32, quad: u32) -> Rows {
  if (operand == ACCUMULATOR) {
    return accumulator;
  }
  if (operand == POPPED) {
    top--;
    return stack[top];
  }
  return Rows(leaf_rows(operand, quad), leaf_rows(operand, quad + WORKGROUP_SIZE));
}

fn interpret(start: u32, quad: u32) {
  top = 0u;
  let end = start + code[start].x;
  for (var at = start; at < end; at++) {
    let instruction = code[at + 1u];
    // An instruction that does not read the accumulator starts a subtree.
    if (at > start && all(instruction.xyz != vec3u(ACCUMULATOR))) {
      stack[top] = accumulator;
      top++;
    }
    // The operands that a function lacks are the constant 0.
    var c: Rows;
    if (allowed(IF)) {
      c = fetch(instruction.z, quad);
    }
    let b = fetch(instruction.y, quad);
    let a = fetch(instruction.x, quad);
    let operation = instruction.w >> 1u;
    accumulator = Rows(apply(operation, a.low, b.low, c.low), apply(operation, a.high, b.high, c.high));
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn evaluate(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let index = group_index(group, groups);
  if (index >= batch.count) {
    return;
  }
  let tree = batch.first + index;
  var sums = vec4f();
  for (var quad = lane; 4u * quad < chunk.rows; quad += 2u * WORKGROUP_SIZE) {
    interpret(index * CODE_LENGTH, quad);
    sums += row_losses(tree, quad, accumulator.low) + row_losses(tree, quad + WORKGROUP_SIZE, accumulator.high);
  }
  let loss = sum_over_lanes(lane, WORKGROUP_SIZE, settled(dot(sums, vec4f(1.0))));
  if (lane == 0u) {
    add_loss(tree, loss);
  }
}

// What translate.wgsl asks of an interpreter.

fn emit(node: u32, operands: vec3u) {
  append_code(vec4u(operands, node));
}

fn finish_code(root: u32) {
  if (root != POPPED) {
    emit(COPY, vec3u(root, 0u, 0u));
  }
}
