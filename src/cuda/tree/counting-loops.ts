import { constantOf } from './build';
import { type Expression, type ExpressionOf, type StatementOf, type Variable, inMemory } from './tree';

const MAX_STEP = 2 ** 16 - 1;

/** The header `for (…; counter < bound; counter += step)`, or the same with `<=`. The body may still change either side. */
export interface Counting {
  counter: Variable;
  step: number;
  condition: ExpressionOf<'binary'>;
}

export function registerOf(expression: Expression): Variable | undefined {
  return expression.kind === 'variable' && !inMemory(expression.variable) ? expression.variable : undefined;
}

/** Nothing for a loop of another form. */
export function countingOf({ condition, step, bodyFirst }: StatementOf<'loop'>): Counting | undefined {
  if (bodyFirst || step.length !== 1 || step[0].kind !== 'assign') return undefined;
  const [{ target, value: next }] = step;
  const counter = registerOf(target);
  if (counter?.type.kind !== 'integer' || next.kind !== 'binary' || condition.kind !== 'binary') return undefined;
  const [amount, compared] = [Number(constantOf(next.right)), condition.left];
  const counts =
    next.operator === '+' &&
    registerOf(next.left) === counter &&
    amount > 0 &&
    amount <= MAX_STEP &&
    (condition.operator === '<' || condition.operator === '<=') &&
    compared.type.kind === 'integer' &&
    compared.type.size >= counter.type.size &&
    registerOf(compared.kind === 'convert' ? compared.operand : compared) === counter;
  return counts ? { counter, step: amount, condition } : undefined;
}
