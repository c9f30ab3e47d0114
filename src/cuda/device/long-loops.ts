import type { Triple } from '../../gpu/machine';
import { binary, constant, convert, isInMemory } from '../tree/build';
import {
  type Expression,
  type Statement,
  type StatementOf,
  areAlike,
  expressionsOf,
  flattened,
  inMemory,
  operandsOf,
} from '../tree/tree';
import { unsignedOf } from '../tree/types';
import { assigns, countOf, countedTurns } from './short-loops';

// nvcc also unrolls a small loop whose bound is known only at run time, so that the loads of several turns wait
// together. A browser's compiler does not. So such a loop takes its turns in groups, and then the rest one by one.

const GROUP = 8;
const MAX_STATEMENTS = 8;

function partsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(partsOf)];
}

/** Whether it is a few assignments, of which some touch memory. */
function isSmall(body: Statement[]): boolean {
  const statements = flattened(body);
  return (
    statements.length <= MAX_STATEMENTS &&
    statements.every(({ kind }) => kind === 'assign' || kind === 'declare' || kind === 'if') &&
    statements.flatMap(expressionsOf).flatMap(partsOf).some(isInMemory)
  );
}

function isFixed(expression: Expression, { body, step }: StatementOf<'loop'>): boolean {
  return partsOf(expression).every((part) =>
    part.kind === 'variable'
      ? !inMemory(part.variable) && !assigns(part.variable, [...body, ...step])
      : !isInMemory(part),
  );
}

/** The statements that do the same as `for (…; i < bound; i++)`, if it is worth it. */
export function inGroups(loop: StatementOf<'loop'>, block: Triple): Statement[] | undefined {
  const { condition, place, body, step } = loop;
  if (countOf(loop, block)) return undefined;
  if (condition.kind !== 'binary' || condition.operator !== '<' || loop.test.length || loop.bodyFirst) return undefined;
  const { left, right: bound } = condition;
  const [advance, ...more] = step;
  if (left.kind !== 'variable' || left.type.kind !== 'integer' || advance?.kind !== 'assign' || more.length)
    return undefined;
  const { variable: counter } = left;
  const isIncrement =
    areAlike(advance.target, left) && areAlike(advance.value, binary('+', left, constant(1, left.type)));
  if (!isIncrement || inMemory(counter) || assigns(counter, body) || !isFixed(bound, loop) || !isSmall(body))
    return undefined;
  const unsigned = unsignedOf(left.type);
  const turnsLeft = binary('-', convert(bound, unsigned), convert(left, unsigned));
  const labels = (): Pick<StatementOf<'loop'>, 'exit' | 'next'> => ({ exit: { name: 'exit' }, next: { name: 'next' } });
  const rest = { ...loop, start: [] };
  const group: Statement = { ...loop, ...labels(), ...countedTurns(GROUP, place).header, body: [...body, ...step] };
  const hasRoom = binary('&&', condition, binary('>=', turnsLeft, constant(GROUP, unsigned)));
  return [...loop.start, { ...rest, ...labels(), condition: hasRoom, body: [group], step: [] }, rest];
}
