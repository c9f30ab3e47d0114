// The primitives of Boolean GP. A node is a byte: an input below 96, else a
// function. Of the four gates, bit 0 chooses OR over AND, and bit 1 negates
// the result.

const AND = 96u;
const OR = 97u;
const NAND = 98u;
const NOR = 99u;
const IF = 100u;

fn arity(node: u32) -> u32 {
  return select(0u, 2u, node >= AND) + u32(HAS_IF && node == IF);
}

fn random_leaf() -> u32 {
  return below(INPUTS);
}

fn random_function() -> u32 {
  return AND + below(4u + u32(HAS_IF));
}

// One gate on 32 cases: bit i of the result comes from bit i of each
// operand.
fn gate(node: u32, a: u32, b: u32) -> u32 {
  let plain = select(a & b, a | b, (node & 1u) != 0u);
  return select(plain, ~plain, (node & 2u) != 0u);
}
