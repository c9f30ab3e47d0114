// Stands in where the recurrence builds an interval from splits alone. To
// let (i, j) also be built around one interval inside it, as a base pair
// is, define these three functions in the recurrence.

fn inner_count(i: u32, j: u32) -> u32 {
  return 0u;
}

// The index-th inner interval (p, q) of (i, j).
fn inner_interval(i: u32, j: u32, index: u32) -> vec2u {
  return vec2u();
}

fn enclose(i: u32, j: u32, p: u32, q: u32, inside: Cell) -> Cell {
  return NONE;
}
