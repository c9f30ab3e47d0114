// The smallest item.
alias Value = Number;
fn identity() -> Value { return HIGHEST; }
fn lift(item: Item, index: u32) -> Value { return item; }
fn combine(left: Value, right: Value) -> Value { return smaller(left, right); }
