// Your own operator: any type, as long as combine is associative and
// identity changes nothing. This one finds the longest run of items that
// never falls. numbers.wgsl says what an Item is.
struct Value { longest: u32, length: u32, prefix: u32, suffix: u32, head: Number, tail: Number }
fn identity() -> Value { return Value(); }
fn lift(item: Item, index: u32) -> Value { return Value(1u, 1u, 1u, 1u, item, item); }

fn combine(left: Value, right: Value) -> Value {
  if (left.length == 0u) { return right; }
  if (right.length == 0u) { return left; }
  var both = Value(max(left.longest, right.longest), left.length + right.length, left.prefix, right.suffix, left.head, right.tail);
  if (!exceeds(left.tail, right.head)) {
    both.longest = max(both.longest, left.suffix + right.prefix);
    if (left.prefix == left.length) { both.prefix += right.prefix; }
    if (right.suffix == right.length) { both.suffix += left.suffix; }
  }
  return both;
}
