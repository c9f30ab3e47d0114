// Draws this generation's fitness cases, and lays them out 32 to a word: a
// row of WORDS words for each input, then one of the wanted outputs, one
// that marks the cases that count, and one of ones.

const WANTED = INPUTS;
const COUNTED = INPUTS + 1u;
const ONES = INPUTS + 2u;

// A problem with few enough cases is taken whole, in an order that changes
// with each generation.
struct Order {
  offset: u32,
  stride: u32,
}

@group(0) @binding(8) var<uniform> order: Order;
// A case is a row of bits: the inputs from bit 0. A truth table's have 64
// bits, with the wanted output at bit 63.
@group(0) @binding(9) var<storage, read> table: array<vec2u>;
@group(0) @binding(10) var<storage, read_write> drawn: array<u32>;

fn bit_of(bits: vec3u, index: u32) -> u32 {
  return (bits[index / 32u] >> (index % 32u)) & 1u;
}

fn case_at(index: u32) -> vec3u {
  let stream = 2u * run.generation + 1u;
  var bits = vec3u(
    random_word(run.seed, stream, 2u * index),
    random_word(run.seed, stream, 2u * index + 1u),
    random_word(run.seed, stream, ~index),
  );
  if (WHOLE) {
    bits = vec3u((order.offset + index * order.stride) % CASES, 0u, 0u);
  }
  if (IS_TABLE) {
    return vec3u(table[bits.x % arrayLength(&table)], 0u);
  }
  return bits;
}

fn wanted_for(bits: vec3u) -> u32 {
  if (IS_TABLE) {
    return bit_of(bits, 63u);
  }
  // A multiplexer gives the data bit at its address. Else: even parity.
  if (ADDRESS_BITS > 0u) {
    return bit_of(bits, ADDRESS_BITS + bits.x % (1u << ADDRESS_BITS));
  }
  return ~countOneBits(extractBits(bits.x, 0u, min(INPUTS, 32u))) & 1u;
}

@compute @workgroup_size(64)
fn draw_cases(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x / WORDS;
  if (row > ONES) {
    return;
  }
  var word = 0u;
  for (var bit = 0u; bit < 32u; bit++) {
    let index = id.x % WORDS * 32u + bit;
    if (row >= COUNTED) {
      word |= u32(index < CASES || row == ONES) << bit;
    } else if (row == WANTED) {
      word |= wanted_for(case_at(index)) << bit;
    } else {
      word |= bit_of(case_at(index), row) << bit;
    }
  }
  drawn[id.x] = word;
}
