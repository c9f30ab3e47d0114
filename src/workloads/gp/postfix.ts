/** Computes a value for a postfix tree from those of its nodes' operands. The nodes must form a tree. */
export function foldTree<T>(
  nodes: readonly number[],
  arity: (node: number) => number,
  visit: (node: number, operands: T[]) => T,
): T {
  const stack: T[] = [];
  for (const node of nodes) stack.push(visit(node, stack.splice(stack.length - arity(node))));
  return stack[0];
}

/** Whether nodes form exactly one tree. `arity` gives NaN for a node that means nothing. */
export function isTree(nodes: readonly number[], arity: (node: number) => number): boolean {
  let values = 0;
  return nodes.every((node) => (values += 1 - arity(node)) > 0) && values === 1;
}
