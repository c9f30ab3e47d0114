// Makes a random system in the layout that the step reads. Not timed.
struct Recipe { seed: u32, size: f32, bands: u32, offsets: vec3u, slice: u32 }
@group(0) @binding(14) var<uniform> recipe: Recipe;
@group(0) @binding(15) var<storage, read_write> new_values: array<f32>;
@group(0) @binding(16) var<storage, read_write> new_columns: array<u32>;
@group(0) @binding(17) var<storage, read_write> new_starts: array<u32>;

@compute @workgroup_size(64)
fn generate_dense(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= system.n || id.x == id.y) { return; }
  let word = random_word(recipe.seed, id.y, id.x);
  new_values[id.y * system.pitch + id.x] = recipe.size * to_unit(word);
}

// Each offset gives a band on either side of the diagonal. Where a band
// leaves the matrix, the row has a zero in its place.
@compute @workgroup_size(64)
fn generate_bands(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let row = group_index(group, groups) * 64u + lane;
  if (row >= system.n) { return; }
  let slice = row / recipe.slice;
  let length = 2u * recipe.bands * recipe.slice;
  if (row % recipe.slice == 0u) { new_starts[slice + 1u] = (slice + 1u) * length; }
  for (var i = 0u; i < 2u * recipe.bands; i++) {
    let band = i / 2u;
    let column = select(row - recipe.offsets[band], row + recipe.offsets[band], i % 2u == 1u);
    let inside = column < system.n;
    let word = random_word(recipe.seed, band, min(row, column));
    let at = slice * length + 2u * (band * recipe.slice + row % recipe.slice) + i % 2u;
    new_columns[at] = select(row, column, inside);
    // A random byte plus 896 is within an eighth of 1,024.
    new_values[at] = select(0.0, recipe.size * f32((word >> 24u) + 896u), inside);
  }
}
