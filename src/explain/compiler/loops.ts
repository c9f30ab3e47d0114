import { type Loop, type Operation, type Region, type Register, type Statement, statementsIn } from '../../agpu/ir';
import type { Uses } from './uses';

/** A loop that would come to more operations than this is not unrolled whole. */
const MAX_UNROLLED_OPERATIONS = 8192;

/**
 * What compilers do with a loop. One that counts by 1 between constants is `unrolled`, or if it is long it is
 * `counted`, and several of its turns are done as one. Any other is `open`. The browser cannot tell that it ends, so it
 * adds a counter of its own, and the turns run one by one.
 */
export type LoopForm = 'unrolled' | 'counted' | 'open';

/** What a stretch of a kernel can change. */
export interface Effects {
  /** For each variable, what is assigned to it. */
  assigned: Map<Register, (Register | undefined)[]>;
  written: Set<Region>;
  hasBarrier: boolean;
  operations: Set<Operation>;
}

export function effectsOf(list: Statement[]): Effects {
  const effects: Effects = { assigned: new Map(), written: new Set(), hasBarrier: false, operations: new Set() };
  const assign = (variable: Register, value?: Register): void =>
    void effects.assigned.set(variable, [...(effects.assigned.get(variable) ?? []), value]);
  for (const statement of statementsIn(list)) {
    effects.hasBarrier ||= statement.kind === 'barrier';
    for (const operation of statement.kind === 'block' ? statement.operations : []) {
      effects.operations.add(operation);
      if (operation.kind === 'store' || operation.kind === 'atomic') effects.written.add(operation.region);
      if (operation.kind === 'scatter') for (const variable of operation.array) assign(variable);
      operation.outs.forEach((out, k) => {
        if (out.kind === 'variable') assign(out, operation.kind === 'move' ? operation.inputs[k] : undefined);
      });
    }
  }
  return effects;
}

function isFixed(register: Register, effects: Effects, uses: Uses): boolean {
  return !effects.assigned.has(register) && !effects.operations.has(uses.makerOf(register)!);
}

/** How a variable moves on, if each turn does just one thing to it, with an amount that is fixed before the loop. */
export function stepOf(variable: Register, effects: Effects, uses: Uses): { name: string; by: Register } | undefined {
  const [value, ...others] = effects.assigned.get(variable) ?? [];
  const step = value && !others.length ? uses.makerOf(value) : undefined;
  if (step?.kind !== 'compute' || step.inputs.length !== 2 || step.inputs[0] !== variable) return undefined;
  return isFixed(step.inputs[1], effects, uses) ? { name: step.name, by: step.inputs[1] } : undefined;
}

/** `isKnown` says whether the compiler knows a register's value where the loop starts. */
export function formOf(
  loop: Loop,
  effects: Effects,
  uses: Uses,
  turns: number,
  isKnown: (register: Register) => boolean,
): { form: LoopForm; counter?: Register } {
  const exit = loop.head.find((statement) => statement.kind === 'leave');
  const test = exit && uses.makerOf(exit.condition);
  if (test?.kind !== 'compute' || test.inputs.length !== 2) return { form: 'open' };
  const [counter, bound] = effects.assigned.has(test.inputs[0]) ? test.inputs : test.inputs.toReversed();
  const step = stepOf(counter, effects, uses);
  const byOne = step && ['add', 'subtract'].includes(step.name) && step.by.kind === 'constant' && step.by.bits === 1;
  if (!byOne || !test.name.startsWith('less') || !isFixed(bound, effects, uses) || !isKnown(bound) || !isKnown(counter))
    return { form: 'open' };
  return { form: turns * effects.operations.size <= MAX_UNROLLED_OPERATIONS ? 'unrolled' : 'counted', counter };
}
