// An accumulator machine on 256 cases a lane. The step before spends most
// of its time decoding nodes and moving values on the stack. Here a lane
// decodes once for eight words of cases. The trees are also translated
// first (translate.wgsl), so that leaves cost no instruction and most
// values stay in registers.

override WORKGROUP_SIZE = 128u;
// The lanes that share a tree. Each takes eight words, as two vec4s.
const TEAM = WORDS / 8u;

struct Row {
  low: array<vec4u, TEAM>,
  high: array<vec4u, TEAM>,
}

@group(0) @binding(15) var<storage, read> inputs: array<Row, ONES + 1u>;

struct Cases {
  low: vec4u,
  high: vec4u,
}

// An instruction is four bytes: three operands, and the function on top. An
// operand is an input's number, or one of these two, which set bit 7.
const ACCUMULATOR = 0x80u;
const POPPED = 0xc0u;

var<private> member: u32;
var<private> accumulator: Cases;
// The top of the stack, kept in registers. Most values are popped before
// the next is pushed, and so never reach `stack`.
var<private> spare: Cases;
var<private> spare_is_full: bool;
// An array with a computed index lives in memory.
var<private> stack: array<Cases, STACK>;
var<private> top: u32;

fn input(row: u32) -> Cases {
  return Cases(inputs[row].low[member], inputs[row].high[member]);
}

fn push() {
  if (spare_is_full) {
    stack[top] = spare;
    top++;
  }
  spare = accumulator;
  spare_is_full = true;
}

fn pop() -> Cases {
  if (!spare_is_full) {
    top--;
    spare = stack[top];
  }
  spare_is_full = false;
  return spare;
}

fn fetch(operand: u32) -> Cases {
  if (operand < ACCUMULATOR) {
    return input(operand);
  }
  if (operand == POPPED) {
    return pop();
  }
  return accumulator;
}

// All four gates without a branch. Bit 0 of the node makes a mask that
// turns AND into OR, and bit 1 a mask that negates. 0 - 1 is all ones.
fn any_gate(node: u32, a: vec4u, b: vec4u) -> vec4u {
  return ((a & b) | ((a | b) & vec4u(0u - (node & 1u)))) ^ vec4u(0u - ((node >> 1u) & 1u));
}

// A branch halves the work, but only if a whole warp takes it together: a
// team must be at least 32 lanes.
fn accumulate(node: u32, b: Cases) {
  let a = accumulator;
  if (TEAM < 32u) {
    accumulator = Cases(any_gate(node, a.low, b.low), any_gate(node, a.high, b.high));
    return;
  }
  // NAND and NOR follow De Morgan's laws. NVIDIA's compiler takes two
  // instructions for ~(a & b), and often only one for ~a | ~b.
  if ((node & 2u) == 0u) {
    if ((node & 1u) == 0u) {
      accumulator = Cases(a.low & b.low, a.high & b.high);
    } else {
      accumulator = Cases(a.low | b.low, a.high | b.high);
    }
  } else if ((node & 1u) == 0u) {
    accumulator = Cases(~a.low | ~b.low, ~a.high | ~b.high);
  } else {
    accumulator = Cases(~a.low & ~b.low, ~a.high & ~b.high);
  }
}

fn execute(instruction: u32) {
  let first = instruction & 255u;
  let second = (instruction >> 8u) & 255u;
  let node = instruction >> 24u;
  if (HAS_IF && node == IF) {
    // If all three operands are inputs, a new subtree starts.
    if ((instruction & 0x808080u) == 0u) {
      push();
    }
    let c = fetch((instruction >> 16u) & 255u);
    let b = fetch(second);
    let a = fetch(first);
    accumulator = Cases((a.low & b.low) | (~a.low & c.low), (a.high & b.high) | (~a.high & c.high));
  } else if (second == POPPED) {
    accumulate(node, pop());
  } else if (first == ACCUMULATOR) {
    accumulate(node, input(second));
  } else {
    push();
    accumulator = input(first);
    accumulate(node, input(second));
  }
}

fn interpret(start: u32) -> Cases {
  top = 0u;
  spare_is_full = false;
  let end = start + code[start].x;
  for (var at = start; at < end; at++) {
    let instructions = code[at + 1u];
    execute(instructions.x);
    execute(instructions.y);
    execute(instructions.z);
    execute(instructions.w);
  }
  return accumulator;
}

// A team takes one tree after another. That spreads the cost of clearing
// `stack`, which WGSL does for every new thread.
@compute @workgroup_size(WORKGROUP_SIZE)
fn evaluate(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let teams = groups.x * WORKGROUP_SIZE / TEAM;
  if (id.x >= teams * TEAM) {
    return;
  }
  member = id.x % TEAM;
  for (var index = id.x / TEAM; index < batch.count; index += teams) {
    let tree = batch.first + index;
    let output = interpret(index * CODE_LENGTH);
    let wanted = input(WANTED);
    let wrong = Cases(output.low ^ wanted.low, output.high ^ wanted.high);
    for (var i = 0u; i < 4u * u32(LEXICASE); i++) {
      keep_misses(tree, member * 4u + i, wrong.low[i]);
      keep_misses(tree, (member + TEAM) * 4u + i, wrong.high[i]);
    }
    let counted = input(COUNTED);
    let counts = countOneBits(wrong.low & counted.low) + countOneBits(wrong.high & counted.high);
    atomicAdd(&errors[tree], counts.x + counts.y + counts.z + counts.w);
  }
}

// What translate.wgsl asks of an interpreter.

var<private> unwritten: vec4u;
var<private> emitted: u32;

fn emit(node: u32, given: vec3u) {
  // Gates commute, so the accumulator can always be their first operand.
  let operands = select(given, given.yxz, node != IF && given.y == ACCUMULATOR);
  unwritten = vec4u(unwritten.yzw, operands.x | (operands.y << 8u) | (operands.z << 16u) | (node << 24u));
  emitted++;
  if (emitted % 4u == 0u) {
    append_code(unwritten);
  }
}

// A tree that is one leaf becomes leaf AND leaf. Code is padded to a whole
// vec4 with instructions that change nothing.
fn finish_code(root: u32) {
  if (root != POPPED) {
    emit(AND, vec3u(root, root, 0u));
  }
  while (emitted % 4u != 0u) {
    emit(AND, vec3u(ACCUMULATOR, ONES, 0u));
  }
}
