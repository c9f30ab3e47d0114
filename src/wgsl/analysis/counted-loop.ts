import type { AbstractElem, ExpressionElem } from 'wesl/core';
import { type Module, declarationOf, numberOf } from '../module';
import { someNode, walk } from '../syntax/tree';

/** The most turns of a loop that counts as short, times those of the counted loops inside it. */
const MAX_TURNS = 1024;

function integerOf(module: Module, expression: ExpressionElem | undefined): number {
  const number = numberOf(module, expression);
  // Counting in f32 stalls at 2²⁴.
  return Number.isInteger(number) && Math.abs(number) < 2 ** 24 ? number : NaN;
}

/** The turns of `for (var i = A; i < B; i++)`, with constant A and B and a body that cannot change `i`. Else NaN. */
function ownTurns(module: Module, loop: AbstractElem): number {
  if (loop.kind !== 'for') return NaN;
  const { init, condition, update, body } = loop;
  if (init?.kind !== 'var' || condition?.kind !== 'binary-expression' || update?.kind !== 'increment') return NaN;
  const isCounter = (node: AbstractElem): boolean =>
    node.kind === 'parenthesized-expression'
      ? isCounter(node.expression)
      : node.kind === 'ref' && declarationOf(module, node.ident) === init.name.decl.ident;
  const mayChangeCounter = (node: AbstractElem): boolean =>
    (node.kind === 'assign' && node.lhs.kind !== 'phony' && isCounter(node.lhs)) ||
    ((node.kind === 'increment' || node.kind === 'decrement') && isCounter(node.target)) ||
    (node.kind === 'unary-expression' && node.operator.value === '&' && isCounter(node.expression));
  const counts = condition.operator.value === '<' && isCounter(condition.left) && isCounter(update.target);
  return counts && !someNode(body, mayChangeCounter)
    ? Math.max(1, integerOf(module, condition.right) - integerOf(module, init.init))
    : NaN;
}

/** The turns of a loop that visibly ends after a few. Else NaN. */
export function shortLoopTurns(module: Module, loop: AbstractElem): number {
  const own = ownTurns(module, loop);
  let turns = own;
  // Loops side by side count as if nested, which errs on the safe side. One that is not counted has its own guard.
  if (loop.kind === 'for' && turns <= MAX_TURNS)
    walk(loop.body, (inner) => void (turns *= ownTurns(module, inner) || 1));
  return turns <= MAX_TURNS ? own : NaN;
}
