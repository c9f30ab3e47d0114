import type { BinaryExpression, BinaryOperator, ExpressionElem } from 'wesl/core';

/** From the loosest to the tightest. Operators that WGSL does not let meet without parentheses share a level. */
const LEVELS = ['|| &&', '| ^ &', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((level) => level.split(' '));

function levelOf({ value }: BinaryOperator): number {
  return LEVELS.findIndex((level) => level.includes(value));
}

/**
 * Regroups a chain of binary operators in place, and gives the nodes that it now consists of.
 * wesl 0.7 groups wrongly where precedence falls back part of the way: it reads `p && a + b < c` as `(p && a + b) < c`.
 */
export function regroup(root: BinaryExpression): BinaryExpression[] {
  const operands: ExpressionElem[] = [];
  const waiting: BinaryOperator[] = [];
  const nodes: BinaryExpression[] = [];
  const reduce = (level: number): void => {
    while (waiting.length && levelOf(waiting.at(-1)!) >= level) {
      const [left, right] = operands.splice(-2);
      nodes.push({
        kind: 'binary-expression',
        operator: waiting.pop()!,
        left,
        right,
        start: left.start,
        end: right.end,
      });
      operands.push(nodes.at(-1)!);
    }
  };
  const read = (node: ExpressionElem): void => {
    if (node.kind !== 'binary-expression') return void operands.push(node);
    read(node.left);
    reduce(levelOf(node.operator));
    waiting.push(node.operator);
    read(node.right);
  };
  read(root);
  reduce(0);
  Object.assign(root, nodes.at(-1));
  return nodes;
}
