// Where the largest item is. A tie goes to the lower index, whichever side
// it comes from, so this commutes.
struct Value { number: Number, index: u32 }
fn identity() -> Value { return Value(LOWEST, 0xffffffffu); }
fn lift(item: Item, index: u32) -> Value { return Value(item, index); }

fn combine(left: Value, right: Value) -> Value {
  let tie = !exceeds(left.number, right.number);
  if (exceeds(right.number, left.number) || (tie && right.index < left.index)) { return right; }
  return left;
}
