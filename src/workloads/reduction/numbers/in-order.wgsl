// The meaning of the user's operator, with no tree: plain folds from left
// to right, first over runs, then over their results.
struct Runs { count: u32, first: u32, length: u32, done: u32 }
@group(0) @binding(0) var<uniform> runs: Runs;
@group(0) @binding(1) var<storage, read> items: array<Item>;
@group(0) @binding(2) var<storage, read_write> folded: array<Value>;

@compute @workgroup_size(1)
fn fold_items(@builtin(workgroup_id) run: vec3u) {
  var value = identity();
  for (var i = run.x * runs.length; i < min((run.x + 1u) * runs.length, runs.count); i++) {
    value = combine(value, lift(items[i], runs.first + i));
  }
  folded[runs.done + run.x] = value;
}

@compute @workgroup_size(1)
fn fold_runs() {
  for (var i = 1u; i < runs.done; i++) {
    folded[0] = combine(folded[0], folded[i]);
  }
}
