// Fills the input on the GPU, before the clock starts. generated.ts is the
// CPU's twin of this.
struct Recipe { seed: u32, first: u32, count: u32, lowest: i32, span: u32, matrices: u32, float: u32, wide: u32 }
@group(0) @binding(0) var<uniform> recipe: Recipe;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

fn number_at(index: u32) -> i32 {
  let word = random_word(recipe.seed, 0u, index);
  let corner = index % 4u;
  if (recipe.matrices == 0u) { return recipe.lowest + i32(word % recipe.span); }
  // An odd determinant keeps a product modulo 2^32 from ending up as zero.
  if (recipe.float == 0u) { return i32(select(word | 1u, word & ~1u, corner == 1u)); }
  // Quarter turns and mirrors: their products are exact in f32.
  let diagonal = random_word(recipe.seed, 0u, index - corner) % 2u == 0u;
  return select(0, 1 - i32(word & 2u), diagonal == (corner % 3u == 0u));
}

@compute @workgroup_size(256)
fn generate(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < recipe.count; i += groups.x * 256u) {
    let number = number_at(recipe.first + i);
    if (recipe.wide != 0u) {
      words[2u * i] = u32(number);
      words[2u * i + 1u] = u32(number >> 31u);
    } else if (recipe.float != 0u) {
      // Dividing by a power of two is exact.
      words[i] = bitcast<u32>(ldexp(f32(number), -i32(select(firstLeadingBit(recipe.span), 0u, recipe.matrices != 0u))));
    } else {
      words[i] = u32(number);
    }
  }
}
