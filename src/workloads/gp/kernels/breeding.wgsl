// Selection, crossover and mutation. One thread makes one child, which it
// writes from left to right. Its random numbers depend only on the seed,
// the generation and the child.

@group(0) @binding(3) var<storage, read_write> children: array<u32>;
@group(0) @binding(4) var<storage, read_write> child_sizes: array<u32>;

var<private> child: u32;
var<private> dice: u32; // The state of this child's random numbers.
var<private> written: u32;
// The nodes of the word that is not full yet.
var<private> pending: u32;

fn begin_child(index: u32) {
  child = index;
  dice = random_word(run.seed, 2u * run.generation, index);
}

// The next random word. The step is 2^32 over the golden ratio, which is
// odd, so the state takes every value before it repeats.
fn roll() -> u32 {
  dice += 0x9e3779b9u;
  return hash(dice);
}

// A random number from 0 to limit - 1.
fn below(limit: u32) -> u32 {
  return roll() % limit;
}

// The best of a few trees drawn from a stretch of the population. The
// lowest `rank` wins, first by x and then by y. All entrants face the same
// `trial`, from which `rank` may choose what to compare.
fn tournament(first: u32, count: u32, entrants: u32) -> u32 {
  let trial = roll();
  var winner = first + below(count);
  var best = rank(winner, trial);
  for (var drawn = 1u; drawn < entrants; drawn++) {
    let entrant = first + below(count);
    let score = rank(entrant, trial);
    if (score.x < best.x || (score.x == best.x && score.y < best.y)) {
      winner = entrant;
      best = score;
    }
  }
  return winner;
}

// Appends up to a word of packed nodes. Those past the size limit are
// counted and not stored.
fn append_packed(nodes: u32, count: u32) {
  let used = written % NODES_PER_WORD;
  pending |= nodes << (used * NODE_BITS);
  if (used + count >= NODES_PER_WORD) {
    if (written < MOST_NODES) {
      children[child * TREE_WORDS + written / NODES_PER_WORD] = pending;
    }
    pending = select(nodes >> ((NODES_PER_WORD - used) * NODE_BITS), 0u, used == 0u);
  }
  written += count;
}

fn append(node: u32) {
  append_packed(node, 1u);
}

fn append_span(span: Span) {
  var at = span.start;
  while (at < span.end) {
    let skipped = at % NODES_PER_WORD;
    let count = min(NODES_PER_WORD - skipped, span.end - at);
    let word = trees[span.tree * TREE_WORDS + at / NODES_PER_WORD];
    append_packed(extractBits(word, skipped * NODE_BITS, count * NODE_BITS), count);
    at += count;
  }
}

// A function whose operands are still being grown.
struct Bud {
  node: u32,
  operands_left: u32,
  functions_left: u32,
}

// Appends a random tree with this many functions, shared out at random
// among the operands of each. It has fewer only where it would grow higher
// than `height`.
fn append_random_tree(functions: u32, height: u32) {
  var buds: array<Bud, MOST_DEPTH>;
  var depth = 0u;
  var share = functions;
  loop {
    if (share > 0u && depth < height) {
      let node = random_function();
      buds[depth] = Bud(node, arity(node), share - 1u);
      depth++;
    } else {
      append(random_leaf());
      while (depth > 0u && buds[depth - 1u].operands_left == 0u) {
        depth--;
        append(buds[depth].node);
      }
      if (depth == 0u) {
        break;
      }
    }
    let bud = buds[depth - 1u];
    share = select(below(bud.functions_left + 1u), bud.functions_left, bud.operands_left == 1u);
    buds[depth - 1u] = Bud(bud.node, bud.operands_left - 1u, bud.functions_left - share);
  }
}

fn finish_child() {
  if (written % NODES_PER_WORD != 0u) {
    children[child * TREE_WORDS + written / NODES_PER_WORD] = pending;
  }
  child_sizes[child] = written;
}

// Half of all nodes are leaves, so a leaf is drawn again once: cuts then
// move more than single inputs.
fn random_subtree(tree: u32) -> Span {
  var root = below(sizes[tree]);
  if (arity(node_at(tree, root)) == 0u) {
    root = below(sizes[tree]);
  }
  return subtree_at(tree, root);
}

// A child is its mother with one stretch cut out. In its place come a
// stretch of any tree, then a random tree, then a few single nodes. Each of
// the three may be absent.
struct Edit {
  cut: Span,
  graft: Span,
  sprouts: bool,
  sprout_functions: u32,
  sprout_height: u32,
  tail: vec3u,
  tail_size: u32,
}

fn replacing(cut: Span, graft: Span) -> Edit {
  return Edit(cut, graft, false, 0u, 0u, vec3u(), 0u);
}

fn clone(mother: u32) -> Edit {
  return replacing(Span(mother, 0u, 0u), Span());
}

fn crossover(mother: u32, father: u32) -> Edit {
  let cut = random_subtree(mother);
  let graft = random_subtree(father);
  if (depth_of(cut) + height_of(graft) > MOST_DEPTH) {
    return clone(mother);
  }
  return replacing(cut, graft);
}

fn subtree_mutation(mother: u32) -> Edit {
  let cut = random_subtree(mother);
  return Edit(cut, Span(), true, below(5u), MOST_DEPTH - depth_of(cut), vec3u(), 0u);
}

// Changes one node into another that takes as many operands.
fn point_mutation(mother: u32) -> Edit {
  let at = below(sizes[mother]);
  var node = node_at(mother, at);
  if (arity(node) == 0u) {
    node = random_leaf();
  } else {
    for (var tries = 0u; tries < 4u; tries++) {
      let other = random_function();
      node = select(node, other, arity(other) == arity(node));
    }
  }
  return Edit(Span(mother, at, at + 1u), Span(), false, 0u, 0u, vec3u(node, 0u, 0u), 1u);
}

// Every kind of breeding ends here, so the lanes of a warp do the long
// copies together. A child over the size limit is a copy of its mother.
fn give_birth(edit: Edit) {
  let mother = edit.cut.tree;
  append_span(Span(mother, 0u, edit.cut.start));
  append_span(edit.graft);
  if (edit.sprouts) {
    append_random_tree(edit.sprout_functions, edit.sprout_height);
  }
  for (var i = 0u; i < edit.tail_size; i++) {
    append(edit.tail[i]);
  }
  var rest = Span(mother, edit.cut.end, sizes[mother]);
  if (written + rest.end - rest.start > MOST_NODES) {
    written = 0u;
    pending = 0u;
    rest.start = 0u;
  }
  append_span(rest);
  finish_child();
}

// Makes the child a new random tree, with no parent.
fn found_child() {
  append_random_tree(FEWEST_AT_START + below(MOST_AT_START - FEWEST_AT_START + 1u), MOST_DEPTH);
  finish_child();
}

// The first generation.
@compute @workgroup_size(64)
fn found(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < run.population) {
    begin_child(id.x);
    found_child();
  }
}
