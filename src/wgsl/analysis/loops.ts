import { type AbstractElem, type ExpressionElem, elemScalar, typeOfExpr } from 'wesl/core';
import { type Module, numberOf } from '../module';
import { childrenOf, isLoop, someNode } from '../syntax/tree';
import { type Flow, type Holder, conditionOf, isAtomicCall, nodesThroughCalls } from './flow';

/** A comment with which the user lets the loop on its line run for as long as it takes. */
export const NO_BUDGET = '// no loop budget';

export function hasBudget({ source: { text } }: Module, loop: { start: number }): boolean {
  return !text.slice(loop.start).split('\n', 1)[0].includes(NO_BUDGET);
}

/** The conditions on which a loop is left. */
export function exitsOf(loop: AbstractElem): ExpressionElem[] {
  const exits: ExpressionElem[] = [];
  const visit = (
    node: AbstractElem,
    conditions: ExpressionElem[],
    own: { break: boolean; continue: boolean },
  ): void => {
    const condition = conditionOf(node);
    const inner = condition ? [...conditions, condition] : conditions;
    const leaves = node.kind === 'return' || (own.break && (node.kind === 'break' || node.kind === 'continuing'));
    // Where only a jump leaves the loop, a `continue` decides whether that jump is reached.
    if (leaves || (node.kind === 'continue' && own.continue && !conditionOf(loop))) exits.push(...inner);
    const nested = {
      break: own.break && !isLoop(node) && node.kind !== 'switch',
      continue: own.continue && !isLoop(node),
    };
    for (const child of childrenOf(node)) visit(child, inner, nested);
  };
  for (const child of childrenOf(loop)) visit(child, [], { break: true, continue: true });
  const own = conditionOf(loop);
  return own ? [own, ...exits] : exits;
}

/** Whether a loop waits or retries: what an atomic call inside it finds decides when it ends. */
export function waitsOnAtomic(module: Module, flow: Flow, loop: AbstractElem): boolean {
  const calls = nodesThroughCalls(module, loop).filter((node) => isAtomicCall(module, node));
  if (!calls.length) return false;
  const sources = flow.sources(exitsOf(loop), { conditions: true });
  return calls.some((call) => sources.has(call));
}

/** `k >= 0` for an unsigned k. */
function alwaysHolds(module: Module, node: ExpressionElem): boolean {
  while (node.kind === 'parenthesized-expression') node = node.expression;
  if (node.kind !== 'binary-expression' || node.operator.value !== '>=') return false;
  return elemScalar(typeOfExpr(node.left, module.types))?.scalar === 'u32' && numberOf(module, node.right) === 0;
}

function hasCall(root: AbstractElem): boolean {
  return someNode(root, ({ kind }) => kind === 'call-expression');
}

/** Everything that any choice inside a loop depends on. If it is the same at two turns, the loop never ends. */
export function steeringOf(module: Module, flow: Flow, loop: AbstractElem): Set<Holder> {
  const conditions = nodesThroughCalls(module, loop).flatMap((node) => {
    const skips = node.kind === 'binary-expression' && /^(&&|\|\|)$/.test(node.operator.value) && hasCall(node.right);
    const condition = skips ? node.left : conditionOf(node);
    return condition && !alwaysHolds(module, condition) ? [condition] : [];
  });
  return flow.sources(conditions, { atomics: true });
}
