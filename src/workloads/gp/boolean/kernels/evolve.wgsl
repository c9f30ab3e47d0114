// Selection and breeding for Boolean GP. The scores choose the parents, and
// the best tree of each generation is reported to the host.

// For each tree, how many cases it gets wrong.
@group(0) @binding(11) var<storage, read_write> errors: array<atomic<u32>>;
// For lexicase selection: which of the first cases each tree gets wrong,
// KEPT_WORDS words to a tree.
@group(0) @binding(12) var<storage, read_write> misses: array<atomic<u32>>;

fn keep_misses(tree: u32, word: u32, wrong: u32) {
  if (LEXICASE && word < KEPT_WORDS && wrong != 0u) {
    atomicOr(&misses[tree * KEPT_WORDS + word], wrong);
  }
}

// Lexicase selection keeps the entrants that get a random case right, then
// those that get another right, and so on. The cases are in random order
// already, so that is a comparison of two words as numbers.
fn rank(tree: u32, trial: u32) -> vec2u {
  if (!LEXICASE) {
    return vec2u(atomicLoad(&errors[tree]), 0u);
  }
  // The trial's high bits pick a word of cases, and its low 5 rotate it.
  let word = (trial >> 5u) % KEPT_WORDS;
  let first = atomicLoad(&misses[tree * KEPT_WORDS + word]);
  let second = atomicLoad(&misses[tree * KEPT_WORDS + (word ^ 1u)]);
  let rotation = trial % 32u;
  return vec2u((first << rotation) | (first >> ((32u - rotation) % 32u)), second);
}

fn choose_parent() -> u32 {
  return tournament(0u, run.population, ENTRANTS);
}

@compute @workgroup_size(64)
fn breed(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= run.population) {
    return;
  }
  begin_child(id.x);
  let mother = choose_parent();
  let percent = below(100u);
  var edit: Edit;
  // 50% crossover, 5% subtree mutation and 45% point mutation.
  if (percent < 50u) {
    edit = crossover(mother, choose_parent());
  } else if (percent < 55u) {
    edit = subtree_mutation(mother);
  } else {
    edit = point_mutation(mother);
  }
  give_birth(edit);
}

// All that the host sees of a generation.
struct Report {
  // The best tree's errors (14 bits, so at most 16,383) above its index (18
  // bits). It is inverted, so that a cleared word is the worst.
  best: atomic<u32>,
  errors: atomic<u32>,
  nodes: atomic<u32>,
  best_size: u32,
  best_tree: array<u32, TREE_WORDS>,
}

@group(0) @binding(13) var<storage, read_write> reports: array<Report>;
@group(0) @binding(14) var<uniform> report: u32;

var<workgroup> tally: array<atomic<u32>, 3>;

@compute @workgroup_size(64)
fn summarize(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (id.x < run.population) {
    let wrong = atomicLoad(&errors[id.x]);
    atomicMax(&tally[0], ~((min(wrong, 16383u) << 18u) | id.x));
    atomicAdd(&tally[1], wrong);
    atomicAdd(&tally[2], sizes[id.x]);
  }
  workgroupBarrier();
  if (lane == 0u) {
    atomicMax(&reports[report].best, atomicLoad(&tally[0]));
    atomicAdd(&reports[report].errors, atomicLoad(&tally[1]));
    atomicAdd(&reports[report].nodes, atomicLoad(&tally[2]));
  }
}

@compute @workgroup_size(64)
fn keep_best(@builtin(global_invocation_id) id: vec3u) {
  let best = ~atomicLoad(&reports[report].best) & 0x3ffffu;
  if (id.x == 0u) {
    reports[report].best_size = sizes[best];
  }
  if (id.x < TREE_WORDS) {
    reports[report].best_tree[id.x] = trees[best * TREE_WORDS + id.x];
  }
}
