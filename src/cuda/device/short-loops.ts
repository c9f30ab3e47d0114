import type { Triple } from '../../gpu/machine';
import type { Place } from '../../wgsl/source';
import { COMPARISONS } from '../tree/arithmetic';
import { binary, constant, constantOf, convert, named } from '../tree/build';
import { type Expression, type Statement, type StatementOf, type Variable, flattened, inMemory } from '../tree/tree';
import { INT } from '../tree/types';

// nvcc unrolls any loop whose turns it can count. A browser's compiler does so only for one that counts by 1 between
// constants, and makes the turns of any other wait for each other. So such loops are put into that form.

const MAX_TURNS = 64;

/** A loop in another form. Each turn begins with `opening`. */
export type ShortLoop = StatementOf<'loop'> & { opening?: Statement[] };

/** A value as a number, if it depends only on constants, on `blockDim` and on a counter that is given. */
function folded(expression: Expression, block: Triple, counter?: [Variable, Expression]): Expression {
  const within = (part: Expression): Expression => folded(part, block, counter);
  if (expression.kind === 'convert') return convert(within(expression.operand), expression.type);
  if (expression.kind === 'binary')
    return binary(expression.operator, within(expression.left), within(expression.right));
  if (expression.kind === 'variable' && expression.variable === counter?.[0]) return counter[1];
  if (expression.kind !== 'member' || expression.object.kind !== 'variable') return expression;
  const { storage, name } = expression.object.variable;
  const isSide = storage === 'built-in' && name === 'blockDim';
  return isSide ? constant(block[expression.field.offset / 4], expression.type) : expression;
}

export function assigns(variable: Variable, statements: Statement[]): boolean {
  return flattened(statements).some(
    (each) => each.kind === 'assign' && each.target.kind === 'variable' && each.target.variable === variable,
  );
}

/** A loop's counter and the values that it takes, if they are few and known. */
export function countOf(loop: StatementOf<'loop'>, block: Triple): { counter: Variable; values: bigint[] } | undefined {
  const [[start, ...moreStart], [step, ...moreSteps]] = [loop.start, loop.step];
  if (start?.kind !== 'declare' || !start.value || step?.kind !== 'assign') return undefined;
  const counter = start.variable;
  const isSimple = !moreStart.length && !moreSteps.length && !loop.test.length && !inMemory(counter);
  if (!isSimple || counter.type.kind !== 'integer' || counter.type.size !== 4) return undefined;
  if (!assigns(counter, loop.step) || assigns(counter, loop.body)) return undefined;
  const values: bigint[] = [];
  for (
    let now = folded(start.value, block);
    values.length <= MAX_TURNS;
    now = folded(step.value, block, [counter, now])
  ) {
    const [value, holds] = [constantOf(now), constantOf(folded(loop.condition, block, [counter, now]))];
    if (value === undefined || holds === undefined) break;
    if (!holds) return { counter, values };
    values.push(BigInt(value));
  }
  return undefined;
}

/** The value in each turn, as a formula: equal steps, doublings or halvings. Nothing where the steps are 1 already. */
function formulaOf(values: bigint[], turn: Expression, { type }: Variable): Expression | undefined {
  const [first, second] = values;
  const [start, distance] = [constant(first, type), second - first];
  if (values.every((value, at) => value === first + BigInt(at) * distance)) {
    const moved = binary('*', convert(turn, type), constant(distance < 0 ? -distance : distance, type));
    if (distance ** 2n === 1n) return undefined;
    return !first && distance > 0 ? moved : binary(distance < 0 ? '-' : '+', start, moved);
  }
  if (values.length > 32) return undefined;
  if (values.every((value, at) => value === first << BigInt(at))) return binary('<<', start, turn);
  return values.every((value, at) => value === first >> BigInt(at)) ? binary('>>', start, turn) : undefined;
}

/** The header of a loop that counts from 0, and its counter. */
export function countedTurns(
  count: number,
  place: Place,
): { turn: Expression; header: Pick<ShortLoop, 'start' | 'condition' | 'step'> } {
  const variable: Variable = { name: 'turn', type: INT, place, storage: 'local', temporary: true, assigned: true };
  const turn = named(variable);
  return {
    turn,
    header: {
      start: [{ kind: 'declare', variable, value: constant(0), place }],
      condition: binary('<', turn, constant(count)),
      step: [{ kind: 'assign', target: turn, value: binary('+', turn, constant(1)), place }],
    },
  };
}

export function asShortLoop(loop: StatementOf<'loop'>, block: Triple): ShortLoop {
  const { place, condition } = loop;
  const { counter, values = [] } = countOf(loop, block) ?? {};
  const { turn, header } = countedTurns(values.length, place);
  const value = counter && values.length > 1 ? formulaOf(values, turn, counter) : undefined;
  if (counter && value) return { ...loop, ...header, opening: [{ kind: 'declare', variable: counter, value, place }] };
  if (condition.kind !== 'binary' || !COMPARISONS.has(condition.operator)) return loop;
  // The loop guard leaves out a loop whose bound is a small number.
  const bound = folded(condition.right, block);
  return constantOf(bound) === undefined ? loop : { ...loop, condition: { ...condition, right: bound } };
}
