// An item is four numbers, so a vector load brings one item and none is
// ever left over.
alias Item = Four;
const ITEMS_IN_FOUR = 1u;
fn lift_four(four: Four, index: u32) -> Value { return lift(four, index); }
fn lift_some(four: Four, index: u32, count: u32) -> Value { return identity(); }
