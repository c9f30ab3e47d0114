// Fills a segment with random masks.
struct Recipe { seed: u32, first: u32, count: u32 }
@group(0) @binding(0) var<uniform> recipe: Recipe;
@group(0) @binding(1) var<storage, read_write> input: array<u32>;

@compute @workgroup_size(256)
fn generate(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  for (var i = id.x; i < recipe.count; i += groups.x * 256u) {
    input[i] = random_word(recipe.seed, 0u, recipe.first + i);
  }
}
