// An operator is a type, its identity, a way to lift an item into it, and
// an associative combine.
alias Value = Number;
fn identity() -> Value { return ZERO; }
fn lift(item: Item, index: u32) -> Value { return item; }
fn combine(left: Value, right: Value) -> Value { return add(left, right); }
