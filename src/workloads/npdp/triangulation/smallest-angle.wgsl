// The largest that the smallest angle of the part (i, j) can be, as its
// sine. No triangle's smallest angle passes 60°, so the sine orders them as
// the angle does.

alias Cell = f32;
const NONE = -1.0f;

// An edge has no angle to spoil the result.
fn base(i: u32) -> Cell {
  return 1.0;
}

fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell {
  let a = normalize(chord(i, k));
  let b = normalize(chord(k, j));
  let c = normalize(chord(i, j));
  // An obtuse angle has the sine of the other two together, which is never
  // the least of the three.
  return min(min(left, right), min(sine(a, b), min(sine(b, c), sine(a, c))));
}

fn sine(a: vec2f, b: vec2f) -> f32 {
  return abs(a.x * b.y - a.y * b.x);
}

fn choose(a: Cell, b: Cell) -> Cell {
  return max(a, b);
}

fn finish(i: u32, j: u32, best: Cell) -> Cell {
  return select(NONE, best, allowed(i, j));
}
