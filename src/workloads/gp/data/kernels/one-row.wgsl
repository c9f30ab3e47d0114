// The textbook interpreter: one tree on one row, with a stack.

fn loss_on_row(tree: u32, row: u32) -> f32 {
  var stack: array<f32, STACK + 2u>;
  var top = 0u;
  for (var at = 0u; at < sizes[tree]; at++) {
    let node = node_at(tree, at);
    if (arity(node) == 0u) {
      stack[top] = leaf_rows(node, row / 4u)[row % 4u];
    } else {
      top -= arity(node);
      stack[top] = apply(node >> 1u, vec4f(stack[top]), vec4f(stack[top + 1u]), vec4f(stack[top + 2u])).x;
    }
    top++;
  }
  return row_losses(tree, row / 4u, vec4f(stack[0]))[row % 4u];
}
