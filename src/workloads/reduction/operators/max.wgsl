// The largest item.
alias Value = Number;
fn identity() -> Value { return LOWEST; }
fn lift(item: Item, index: u32) -> Value { return item; }
fn combine(left: Value, right: Value) -> Value { return larger(left, right); }
