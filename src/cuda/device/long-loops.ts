import type { Triple } from '../../gpu/machine';
import { binary, constant, convert, isInMemory } from '../tree/build';
import { countingOf } from '../tree/counting-loops';
import {
  type Expression,
  type Statement,
  type StatementOf,
  expressionsOf,
  flattened,
  inMemory,
  partsOf,
} from '../tree/tree';
import { unsignedOf } from '../tree/types';
import { assigns, countOf, countedTurns } from './short-loops';

// nvcc also unrolls a small loop whose bound is known only at run time, so that the loads of several turns wait
// together. A browser's compiler does not. So such a loop takes its turns in groups, and then the rest one by one.

const GROUP = 8;
const MAX_STATEMENTS = 8;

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

/** Two loops that, after its `start`, do the same as `for (…; i < bound; i++)`. Nothing if that is not worth it. */
export function inGroups(loop: StatementOf<'loop'>, block: Triple): StatementOf<'loop'>[] | undefined {
  const { place, test, body, step } = loop;
  const counting = countingOf(loop);
  if (counting?.step !== 1 || test.length || countOf(loop, block)) return undefined;
  const { counter, condition } = counting;
  const { operator, left, right: bound } = condition;
  if (operator !== '<' || left.kind !== 'variable' || left.type.kind !== 'integer') return undefined;
  if (assigns(counter, body) || !isFixed(bound, loop) || !isSmall(body)) return undefined;
  const unsigned = unsignedOf(left.type);
  const turnsLeft = binary('-', convert(bound, unsigned), convert(left, unsigned));
  const labels = (): Pick<StatementOf<'loop'>, 'exit' | 'next'> => ({ exit: { name: 'exit' }, next: { name: 'next' } });
  const rest = { ...loop, start: [] };
  const group: Statement = { ...loop, ...labels(), ...countedTurns(GROUP, place).header, body: [...body, ...step] };
  const hasRoom = binary('&&', condition, binary('>=', turnsLeft, constant(GROUP, unsigned)));
  return [{ ...rest, ...labels(), condition: hasRoom, body: [group], step: [] }, rest];
}
