// The rotation that clears one pair of entries, and the order of pairs.

// The largest entry is about 1, so anything below this is as good as 0.
const NEGLIGIBLE = 1e-12;

struct Rotation {
  // The tangent of half the angle, and the sine of the angle.
  shears: vec2f,
  // What moves from a_pp to a_qq.
  moved: f32,
}

// Of the angles that make a_pq zero, the one within 45 degrees.
fn clearing(a_pp: f32, a_pq: f32, a_qq: f32) -> Rotation {
  let gap = 0.5 * (a_qq - a_pp);
  let needed = abs(a_pq) > NEGLIGIBLE;
  let denominator = abs(gap) + sqrt(gap * gap + select(1.0, a_pq * a_pq, needed));
  let tangent = select(0.0, select(a_pq, -a_pq, gap < 0.0) / denominator, needed);
  let cosine = inverseSqrt(1.0 + tangent * tangent);
  let sine = tangent * cosine;
  return Rotation(vec2f(sine / (1.0 + cosine), sine), tangent * a_pq);
}

// Rotates p and q by three shears. That is one product fewer than with a
// cosine, and a cosine that rounds to 1 would stretch them every time.
fn rotate(p: vec4f, q: vec4f, shears: vec2f) -> mat2x4f {
  let halfway = p - shears.x * q;
  let new_q = q + shears.y * halfway;
  return mat2x4f(halfway - shears.x * new_q, new_q);
}

// Rows are paired like players in a round-robin tournament. This gives the
// two that meet at a table in a round. The last stays seated and the others
// move round, so all pairs meet once in players - 1 rounds.
fn round_robin(players: u32, round: u32, table: u32) -> vec2u {
  let ring = players - 1u;
  let other = select((round + ring - table) % ring, ring, table == 0u);
  return vec2u((round + table) % ring, other);
}
