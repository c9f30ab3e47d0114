// The primitives of GP on a table. A node is a word. An even word is a
// constant: the bits of an f32. An odd word holds a symbol above its lowest
// bit: an operator below 16, else a column.
//
// WGSL promises nothing about infinities and NaN, so nothing here relies on
// them. An operation that has no answer gives TOO_BIG, and a tree that
// reaches TOO_BIG anywhere, on any row, ranks worst.

const ADD = 0u;
const SUBTRACT = 1u;
const MULTIPLY = 2u;
const DIVIDE = 3u;
const MIN = 4u;
const MAX = 5u;
const IF = 6u;
const SQUARE = 7u;
const SQRT = 8u;
const LOG = 9u;
const EXP = 10u;
const SIN = 11u;
const COS = 12u;
const FIRST_COLUMN = 16u;

const TOO_BIG = 1e12f;
const TINY = 1e-18f;
// Beyond this, an f32 says too little about where in its period an angle
// lies.
const WIDEST_ANGLE = 1000f;

fn is_constant(node: u32) -> bool {
  return (node & 1u) == 0u;
}

fn constant_node(value: f32) -> u32 {
  return bitcast<u32>(value) & ~1u;
}

fn symbol_node(symbol: u32) -> u32 {
  return 2u * symbol + 1u;
}

fn allowed(operation: u32) -> bool {
  return ((ALLOWED >> operation) & 1u) != 0u;
}

fn operands_of(operation: u32) -> u32 {
  return select(2u, 1u, operation > IF) + u32(operation == IF);
}

fn arity(node: u32) -> u32 {
  return select(operands_of(node >> 1u), 0u, is_constant(node) || node >> 1u >= FIRST_COLUMN);
}

// What a node adds to a tree's complexity. Sums and constant factors cost
// least, and curves most: each way to bend a formula can also fit noise.
fn complexity_of(node: u32, has_constant_operand: bool) -> u32 {
  let operation = node >> 1u;
  if (arity(node) == 0u) {
    return select(2u, 1u, is_constant(node));
  }
  if (operation <= SUBTRACT || (operation == MULTIPLY && has_constant_operand)) {
    return 0u;
  }
  return select(3u, 2u, operation <= DIVIDE || operation == SQUARE);
}

// A size from 1/8 to 4, and negative one time in four.
fn random_constant() -> u32 {
  return constant_node(select(1.0, -1.0, below(4u) == 0u) * exp2(5.0 * to_unit(roll()) - 3.0));
}

fn random_leaf() -> u32 {
  if (CONSTANTS && below(4u) == 0u) {
    return random_constant();
  }
  return symbol_node(FIRST_COLUMN + below(COLUMNS));
}

fn random_function() -> u32 {
  return symbol_node(OPERATOR_URN[below(URN_SIZE)]);
}

// The sine of an angle in turns, because WGSL's own need only be right to
// three digits. The angle is folded into a quarter turn and multiplied by
// 2π. Then comes the Taylor series, whose divisors are 3!, 5! ... 11!.
fn sine_of_turns(turns: vec4f) -> vec4f {
  let within = turns - round(turns);
  let x = 6.2831853 * sign(within) * min(abs(within), 0.5 - abs(within));
  let s = x * x;
  return x * (1.0 - s * (1.0 / 6.0 - s * (1.0 / 120.0 - s * (1.0 / 5040.0 - s * (1.0 / 362880.0 - s / 39916800.0)))));
}

// 0.159... is 1 / 2π. One quarter turn more gives the cosine.
fn sine(angle: vec4f, quarters: f32) -> vec4f {
  return sine_of_turns(angle * 0.15915494 + 0.25 * quarters);
}

// The bits of the largest magnitude that this thread has computed. Bits are
// in order even where values are not.
var<private> peak: u32;

// Passes a value through, and notes its size for `overflowed`.
fn watch(value: vec4f) -> vec4f {
  let large = abs(value);
  peak = max(peak, bitcast<u32>(max(max(large.x, large.y), max(large.z, large.w))));
  return value;
}

fn overflowed() -> bool {
  return peak >= bitcast<u32>(TOO_BIG);
}

fn apply_function(operation: u32, a: vec4f, b: vec4f, c: vec4f) -> vec4f {
  let none = vec4f(TOO_BIG);
  switch (operation) {
    case MIN: { return min(a, b); }
    case MAX: { return max(a, b); }
    case IF: { return select(c, b, a > vec4f()); }
    case SQUARE: { return a * a; }
    case SQRT: { return select(sqrt(a), none, a < vec4f()); }
    case LOG: { return select(log(a), none, a < vec4f(TINY)); }
    // e^30 is already past TOO_BIG, and still finite.
    case EXP: { return exp(min(a, vec4f(30.0))); }
    case SIN, COS: { return select(sine(a, f32(operation - SIN)), none, abs(a) > vec4f(WIDEST_ANGLE)); }
    default: { return a; }
  }
}

// One operation on four rows. Arithmetic is by far the most common, and is
// asked for first.
fn apply(operation: u32, a: vec4f, b: vec4f, c: vec4f) -> vec4f {
  var value = a;
  if (operation <= SUBTRACT) {
    value = a + select(1.0, -1.0, operation == SUBTRACT) * b;
  } else if (operation == MULTIPLY) {
    value = a * b;
  } else if (operation == DIVIDE) {
    value = select(a / b, vec4f(TOO_BIG), abs(b) < vec4f(TINY));
  } else if (ALLOWED >> MIN != 0u) {
    value = apply_function(operation, a, b, c);
  }
  return watch(value);
}
