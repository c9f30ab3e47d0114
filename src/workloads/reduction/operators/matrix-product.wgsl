// The product of 2 x 2 matrices, each four numbers, row by row. Left and
// right cannot be swapped.
alias Value = Four;
fn identity() -> Value { return Value(ONE, ZERO, ZERO, ONE); }
fn lift(item: Item, index: u32) -> Value { return item; }

fn combine(left: Value, right: Value) -> Value {
  return Value(
    add(multiply(left[0], right[0]), multiply(left[1], right[2])),
    add(multiply(left[0], right[1]), multiply(left[1], right[3])),
    add(multiply(left[2], right[0]), multiply(left[3], right[2])),
    add(multiply(left[2], right[1]), multiply(left[3], right[3])),
  );
}
