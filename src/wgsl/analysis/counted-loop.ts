import { type AbstractElem, type ExpressionElem, evalConstExpr, scalarToNumber } from 'wesl/core';
import { type Module, declarationOf } from '../module';
import { walk } from '../syntax/tree';

/** The most turns of a loop that counts as short, times those of the counted loops inside it. */
const MAX_TURNS = 1024;

function integerOf(module: Module, expression: ExpressionElem | undefined): number {
  const value = expression && evalConstExpr(expression, module.types);
  const number = value?.kind === 'scalar' ? Number(scalarToNumber(value)) : NaN;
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
  let untouched = condition.operator.value === '<' && isCounter(condition.left) && isCounter(update.target);
  walk(body, (node) => {
    if (node.kind === 'assign' && node.lhs.kind !== 'phony' && isCounter(node.lhs)) untouched = false;
    if ((node.kind === 'increment' || node.kind === 'decrement') && isCounter(node.target)) untouched = false;
    if (node.kind === 'unary-expression' && node.operator.value === '&' && isCounter(node.expression))
      untouched = false;
  });
  return untouched ? Math.max(1, integerOf(module, condition.right) - integerOf(module, init.init)) : NaN;
}

/** The turns of a loop that visibly ends after a few. Else NaN. */
export function shortLoopTurns(module: Module, loop: AbstractElem): number {
  let turns = ownTurns(module, loop);
  // Loops side by side count as if nested, which errs on the safe side. One that is not counted has its own guard.
  if (loop.kind === 'for' && turns <= MAX_TURNS)
    walk(loop.body, (inner) => void (turns *= ownTurns(module, inner) || 1));
  return turns <= MAX_TURNS ? ownTurns(module, loop) : NaN;
}
