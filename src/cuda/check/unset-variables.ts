import type { Place } from '../../wgsl/source';
import { type Statement, type Variable, expressionsOf, flattened, inMemory, variablesIn } from '../tree/tree';
import { isNumber } from '../tree/types';

/**
 * Marks the numbers of a function that are read, and get no value on any path, as in `float sum; sum += x;`.
 * Both back ends start a variable at 0, which would hide that.
 */
export function markUnsetVariables(body: Statement[]): void {
  const firstReads = new Map<Variable, Place | undefined>();
  for (const statement of flattened(body)) {
    const target = statement.kind === 'assign' && statement.target.kind === 'variable' ? statement.target : undefined;
    const read = expressionsOf(statement)
      .slice(target ? 1 : 0)
      .flatMap(variablesIn);
    for (const variable of read.filter((each) => firstReads.has(each)))
      firstReads.set(variable, firstReads.get(variable) ?? statement.place);
    if (target && !read.includes(target.variable)) firstReads.delete(target.variable);
    if (statement.kind === 'declare' && !statement.value) firstReads.set(statement.variable, undefined);
  }
  for (const [variable, place] of firstReads)
    if (isNumber(variable.type) && !inMemory(variable) && !variable.temporary) variable.readUnsetAt = place;
}
