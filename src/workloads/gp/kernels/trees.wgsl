// A tree is a row of nodes in postfix order: the operands of a function,
// then the function. A subtree is therefore a stretch of the row that ends
// in its root, and no node needs a pointer. The primitives tab says what a
// node means.

struct Run {
  seed: u32,
  generation: u32,
  population: u32,
}

@group(0) @binding(0) var<uniform> run: Run;
@group(0) @binding(1) var<storage, read> trees: array<u32>;
@group(0) @binding(2) var<storage, read> sizes: array<u32>;

const NODES_PER_WORD = 32u / NODE_BITS;

fn node_at(tree: u32, at: u32) -> u32 {
  let word = trees[tree * TREE_WORDS + at / NODES_PER_WORD];
  return extractBits(word, at % NODES_PER_WORD * NODE_BITS, NODE_BITS);
}

// The nodes of one tree from `start` up to, and not including, `end`.
struct Span {
  tree: u32,
  start: u32,
  end: u32,
}

fn subtree_at(tree: u32, root: u32) -> Span {
  var start = root + 1u;
  var missing = 1u;
  while (missing > 0u && start > 0u) {
    start--;
    missing = missing + arity(node_at(tree, start)) - 1u;
  }
  return Span(tree, start, root + 1u);
}

// The number of functions above a subtree. A later node is one of them if
// it takes more operands than have been stacked on top of the subtree's
// value.
fn depth_of(subtree: Span) -> u32 {
  let size = sizes[subtree.tree];
  var depth = 0u;
  var on_top = 0;
  for (var at = subtree.end; at < size; at++) {
    on_top += 1 - i32(arity(node_at(subtree.tree, at)));
    depth += u32(on_top <= 0);
    on_top = max(on_top, 0);
  }
  return depth;
}

// The most functions on a path from a subtree's root to a leaf.
fn height_of(subtree: Span) -> u32 {
  var heights: array<u32, STACK>;
  var top = 0u;
  for (var at = subtree.start; at < subtree.end; at++) {
    var height = 0u;
    for (var left = arity(node_at(subtree.tree, at)); left > 0u; left--) {
      top--;
      height = max(height, heights[top] + 1u);
    }
    heights[top] = height;
    top++;
  }
  return heights[0];
}
