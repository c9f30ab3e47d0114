// An item is one number, and a vector load brings four items.
alias Item = Number;
const ITEMS_IN_FOUR = 4u;

fn lift_four(four: Four, index: u32) -> Value {
  let left = combine(lift(four[0], index), lift(four[1], index + 1u));
  return combine(left, combine(lift(four[2], index + 2u), lift(four[3], index + 3u)));
}

// The last load of an input whose length is no multiple of four.
fn lift_some(four: Four, index: u32, count: u32) -> Value {
  var value = identity();
  if (count > 0u) { value = lift(four[0], index); }
  if (count > 1u) { value = combine(value, lift(four[1], index + 1u)); }
  if (count > 2u) { value = combine(value, lift(four[2], index + 2u)); }
  return value;
}
