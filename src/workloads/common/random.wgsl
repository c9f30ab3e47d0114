// Counter-based random numbers. A value depends only on what is asked for,
// never on the order in which threads run, so every GPU draws the same
// bits.

// Scrambles a word, so that each input gives a different output. The shifts
// and constants are those of the PCG hash (RXS-M-XS).
fn hash(word: u32) -> u32 {
  let state = word * 747796405u + 2891336453u;
  let mixed = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return mixed ^ (mixed >> 22u);
}

// The index-th word of one stream of a seed.
fn random_word(seed: u32, stream: u32, index: u32) -> u32 {
  return hash(index + hash(stream + hash(seed)));
}

// From 0 up to, and not including, 1: the top 24 bits over 2^24, which is
// exact in f32.
fn to_unit(word: u32) -> f32 {
  return f32(word >> 8u) / 16777216.0;
}
