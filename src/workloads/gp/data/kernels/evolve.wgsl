// Selection and breeding for GP on a table: an island model. The population
// is split into tribes that breed among themselves, each with its own
// penalty on complexity. Most restart now and then, which makes many
// independent searches. The best tree of each complexity is kept on the
// (Pareto) front, and every fourth tribe takes trees from there, to combine
// what the others found. With more than two classes, each class has its own
// formula, tribes and front.

struct Champion {
  // 0 while the place is empty.
  size: u32,
  score: Score,
  nodes: array<u32, MOST_NODES>,
}

// For each formula, a champion for each complexity from 1 to PLACES.
@group(0) @binding(12) var<storage, read_write> front: array<Champion>;

fn tribe_of(tree: u32) -> u32 {
  return tree * TRIBES / run.population;
}

fn first_of(tribe: u32) -> u32 {
  return (tribe * run.population + TRIBES - 1u) / TRIBES;
}

fn formula_of(tree: u32) -> u32 {
  return tribe_of(tree) % FORMULAS;
}

// The penalty in this child's tribe: one more unit of complexity must
// divide the loss by exp(price) to be worth it.
var<private> price: f32;

// Losses are not negative, so their bits are in the same order as they are.
fn rank(tree: u32, trial: u32) -> vec2u {
  // The 1e-11 lets the simpler of two exact fits win.
  let penalised_loss = (scores[tree].loss + 1e-11) * exp(price * f32(scores[tree].complexity));
  return vec2u(bitcast<u32>(penalised_loss), 0u);
}

fn choose_parent() -> u32 {
  let tribe = tribe_of(child);
  return tournament(first_of(tribe), first_of(tribe + 1u) - first_of(tribe), 4u);
}

// Replaces a subtree by a part of itself.
fn hoist(mother: u32) -> Edit {
  let cut = random_subtree(mother);
  return replacing(cut, subtree_at(mother, cut.start + below(cut.end - cut.start)));
}

// Puts a new function above a subtree, with leaves for its other operands.
fn wrap(mother: u32) -> Edit {
  let inner = subtree_at(mother, below(sizes[mother]));
  var edit = replacing(inner, inner);
  var node = random_function();
  edit.tail = vec3u(random_leaf(), random_leaf(), 0u);
  // Adding 0 or multiplying by 1 changes nothing, but gives the fit a
  // constant to move.
  let neutral = select(ADD, MULTIPLY, below(2u) == 0u);
  if (CONSTANTS && allowed(neutral) && below(2u) == 0u) {
    node = symbol_node(neutral);
    edit.tail.x = constant_node(f32(neutral == MULTIPLY));
  }
  edit.tail_size = arity(node);
  edit.tail[edit.tail_size - 1u] = node;
  if (depth_of(inner) + height_of(inner) >= MOST_DEPTH) {
    return clone(mother);
  }
  return edit;
}

// Adds a term, grown or taken from a father, whose weight starts at 0: the
// child begins as good as its mother.
fn add_term(mother: u32) -> Edit {
  var inner = Span(mother, 0u, sizes[mother]);
  if (below(2u) == 0u) {
    inner = random_subtree(mother);
  }
  let tail = vec3u(constant_node(0.0), symbol_node(MULTIPLY), symbol_node(ADD));
  var edit = Edit(Span(mother, inner.end, inner.end), Span(), below(3u) > 0u, below(4u), 3u, tail, 3u);
  var height = edit.sprout_height;
  if (!edit.sprouts) {
    edit.graft = random_subtree(choose_parent());
    height = height_of(edit.graft);
  }
  if (depth_of(inner) + max(height_of(inner), height + 1u) >= MOST_DEPTH) {
    return clone(mother);
  }
  return edit;
}

@compute @workgroup_size(64)
fn breed(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= run.population) {
    return;
  }
  begin_child(id.x);
  let tribe = tribe_of(child) / FORMULAS;
  let gathers = tribe % 4u == 0u;
  // Tribes restart every 40, 80 or 160 generations, 7 generations apart.
  let lifetime = 20u << (tribe % 4u);
  let age = run.generation + tribe * 7u;
  if (!gathers && (age % lifetime == 0u)) {
    found_child();
    return;
  }
  // In a tribe that gathers, one child in 16 is a copy from the front.
  if (gathers && below(16u) == 0u) {
    let champion = formula_of(child) * PLACES + below(PLACES);
    let size = front[champion].size;
    if (size != 0u) {
      for (var at = 0u; at < size; at++) {
        append(front[champion].nodes[at]);
      }
      finish_child();
      return;
    }
  }
  // From 0.003 to about 0.1, drawn again at each restart.
  price = 0.003 * exp2(5.0 * to_unit(random_word(run.seed, tribe, age / lifetime)));
  let mother = choose_parent();
  let percent = below(100u);
  var edit: Edit;
  // Each kind of breeding has its share of the 100 percent.
  if (percent < 12u && CONSTANTS && allowed(ADD) && allowed(MULTIPLY)) {
    edit = add_term(mother);
  } else if (percent < 42u) {
    edit = crossover(mother, choose_parent());
  } else if (percent < 52u) {
    edit = subtree_mutation(mother);
  } else if (percent < 66u) {
    edit = point_mutation(mother);
  } else if (percent < 82u) {
    edit = wrap(mother);
  } else if (percent < 96u) {
    edit = hoist(mother);
  } else {
    edit = clone(mother);
  }
  give_birth(edit);
}

// The best loss and the first tree that has it, both inverted so that a
// cleared word is the worst.
var<workgroup> least_loss: atomic<u32>;
var<workgroup> first_best: atomic<u32>;

// A workgroup for each place on the front looks through the population for
// a better tree that belongs there.
@compute @workgroup_size(64)
fn keep_front(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let champion = group.x;
  var best = 0u;
  var loss = select(WORST, front[champion].score.loss, front[champion].size != 0u);
  var improves = false;
  for (var tree = lane; tree < run.population; tree += 64u) {
    let place = formula_of(tree) * PLACES + min(scores[tree].complexity, PLACES) - 1u;
    if (place == champion && scores[tree].loss < loss) {
      best = tree;
      loss = scores[tree].loss;
      improves = true;
    }
  }
  if (improves) {
    atomicMax(&least_loss, ~bitcast<u32>(loss));
  }
  workgroupBarrier();
  if (improves && atomicLoad(&least_loss) == ~bitcast<u32>(loss)) {
    atomicMax(&first_best, ~best);
  }
  workgroupBarrier();
  storageBarrier();
  if (improves && atomicLoad(&first_best) == ~best) {
    front[champion].size = sizes[best];
    front[champion].score = scores[best];
    for (var at = 0u; at < sizes[best]; at++) {
      front[champion].nodes[at] = node_at(best, at);
    }
  }
}
