alias Four = vec4<Number>;
const FOUR_BYTES = 16u;
const ZERO = Number(0);
const ONE = Number(1);
fn add(a: Number, b: Number) -> Number { return a + b; }
fn multiply(a: Number, b: Number) -> Number { return a * b; }
fn exceeds(a: Number, b: Number) -> bool { return a > b; }
fn larger(a: Number, b: Number) -> Number { return max(a, b); }
fn smaller(a: Number, b: Number) -> Number { return min(a, b); }
