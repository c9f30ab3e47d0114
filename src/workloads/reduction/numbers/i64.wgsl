// WGSL has no 64-bit integer, so one is two words in two's complement, the
// low word first.
alias Number = vec2u;
const LOWEST = Number(0u, 0x80000000u);
const HIGHEST = Number(0xffffffffu, 0x7fffffffu);
alias Four = array<Number, 4>;
const FOUR_BYTES = 32u;
const ZERO = Number(0u, 0u);
const ONE = Number(1u, 0u);

fn add(a: Number, b: Number) -> Number {
  let low = a.x + b.x;
  return Number(low, a.y + b.y + u32(low < a.x));
}

fn multiply(a: Number, b: Number) -> Number {
  // The high word of the low words' product comes from their 16-bit halves.
  let first = (a.x >> 16u) * (b.x & 0xffffu) + (((a.x & 0xffffu) * (b.x & 0xffffu)) >> 16u);
  let second = (a.x & 0xffffu) * (b.x >> 16u) + (first & 0xffffu);
  let carried = (a.x >> 16u) * (b.x >> 16u) + (first >> 16u) + (second >> 16u);
  return Number(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

fn exceeds(a: Number, b: Number) -> bool { return i32(a.y) > i32(b.y) || (a.y == b.y && a.x > b.x); }
fn larger(a: Number, b: Number) -> Number { return select(b, a, exceeds(a, b)); }
fn smaller(a: Number, b: Number) -> Number { return select(a, b, exceeds(a, b)); }
