// An accumulator machine on 256 cases a lane. The step before spends most of its time on decoding nodes
// and moving the stack. Here a lane decodes once for eight words, the trees are translated first
// (translate.wgsl) so that leaves cost no instruction, and most waiting values stay in registers.

override WORKGROUP_SIZE = 128u;
// The lanes that share a tree.
const TEAM = WORDS / 8u;

@group(0) @binding(15) var<storage, read> inputs: array<vec4u, (COUNTED + 1u) * 2u * TEAM>;

struct Cases {
  low: vec4u,
  high: vec4u,
}

var<private> member: u32;
var<private> slot_1: Cases;
var<private> slot_2: Cases;
// An array with a computed index lives in memory, not in registers.
var<private> high_slots: array<Cases, STACK>;

fn input(row: u32) -> Cases {
  let first = row * 2u * TEAM + member;
  return Cases(inputs[first], inputs[first + TEAM]);
}

fn fetch(operand: u32) -> Cases {
  if (operand < ACCUMULATOR) {
    return input(operand);
  }
  if (operand == ACCUMULATOR + 1u) {
    return slot_1;
  }
  if (operand == ACCUMULATOR + 2u) {
    return slot_2;
  }
  return high_slots[operand - ACCUMULATOR - 3u];
}

fn fetch_or(operand: u32, accumulator: Cases) -> Cases {
  if (operand == ACCUMULATOR) {
    return accumulator;
  }
  return fetch(operand);
}

fn save(slot: u32, value: Cases) {
  if (slot == 1u) {
    slot_1 = value;
  } else if (slot == 2u) {
    slot_2 = value;
  } else {
    high_slots[slot - 3u] = value;
  }
}

// All four gates without a branch: the majority of a, b and a mask is AND or OR.
fn gates(a: vec4u, b: vec4u, is_or: u32, negates: u32) -> vec4u {
  return ((a & b) | ((a | b) & vec4u(is_or))) ^ vec4u(negates);
}

fn interpret(base: u32) -> Cases {
  var accumulator: Cases;
  let end = base + code[base];
  for (var at = base; at < end; at++) {
    let instruction = code[at + 1u];
    let first = operand_of(instruction, 0u);
    if (HAS_IF && (instruction & (4u << FUNCTION_SHIFT)) != 0u) {
      let a = fetch_or(first, accumulator);
      let b = fetch_or(operand_of(instruction, 1u), accumulator);
      let c = fetch_or(operand_of(instruction, 2u), accumulator);
      accumulator = Cases((a.low & b.low) | (~a.low & c.low), (a.high & b.high) | (~a.high & c.high));
    } else {
      if (first != ACCUMULATOR) {
        accumulator = input(first);
      }
      let b = fetch(operand_of(instruction, 1u));
      let is_or = u32(extractBits(i32(instruction), FUNCTION_SHIFT, 1u));
      let negates = u32(extractBits(i32(instruction), FUNCTION_SHIFT + 1u, 1u));
      accumulator = Cases(gates(accumulator.low, b.low, is_or, negates), gates(accumulator.high, b.high, is_or, negates));
    }
    if (instruction >> SAVE_SHIFT != 0u) {
      save(instruction >> SAVE_SHIFT, accumulator);
    }
  }
  return accumulator;
}

// A team takes one tree after another, since WGSL clears `high_slots` for every new thread.
@compute @workgroup_size(WORKGROUP_SIZE)
fn evaluate(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let teams = groups.x * WORKGROUP_SIZE / TEAM;
  if (id.x >= teams * TEAM) {
    return;
  }
  member = id.x % TEAM;
  for (var index = id.x / TEAM; index < batch.count; index += teams) {
    let tree = batch.first + index;
    let output = interpret(index * CODE_WORDS);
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

fn leaf_operand(node: u32, at: u32) -> u32 {
  return node;
}

fn instruction_for(node: u32, at: u32, operands: u32) -> u32 {
  // A tree of one leaf is that input AND itself.
  if (node < AND) {
    return node | (node << 7u);
  }
  // Gates commute, so the accumulator can always be their first operand.
  let swaps = node != IF && operand_of(operands, 1u) == ACCUMULATOR;
  return select(operands, (operand_of(operands, 0u) << 7u) | ACCUMULATOR, swaps) | ((node - AND) << FUNCTION_SHIFT);
}
