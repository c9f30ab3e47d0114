// The largest sum of neighbouring items; the empty segment counts, with 0.
// A stretch of the input is summed up by its best segment, its best prefix,
// its best suffix and its total. Left and right cannot be swapped.
struct Value { best: Number, prefix: Number, suffix: Number, total: Number }
fn identity() -> Value { return Value(ZERO, ZERO, ZERO, ZERO); }

fn lift(item: Item, index: u32) -> Value {
  let gain = larger(item, ZERO);
  return Value(gain, gain, gain, item);
}

fn combine(left: Value, right: Value) -> Value {
  return Value(
    larger(larger(left.best, right.best), add(left.suffix, right.prefix)),
    larger(left.prefix, add(left.total, right.prefix)),
    larger(right.suffix, add(left.suffix, right.total)),
    add(left.total, right.total),
  );
}
