import { type KernelIr, type Operation, type Register, type Statement, listsIn } from '../ir';
import { type Stage, evidenceFor } from './stages';

/** When each register is in use, by its id. Time counts stages and statements in the order of the text. */
export interface Lifetimes {
  first: Float64Array;
  /** One that is used in a loop, and was made before it, lasts to the loop's end. */
  last: Float64Array;
  /** Whether it needs a place in memory, and does not live within one fused loop. */
  isStored: Uint8Array;
  /** Those whose place no other may take: constants, inputs, and what the watch for endless loops reads. */
  kept: Set<Register>;
  /** When each statement, and each list of statements, ends. */
  ends: Map<Statement | Statement[], number>;
}

function registersOf(operation: Operation): Register[][] {
  const lists = [operation.inputs, operation.outs];
  if ('offset' in operation) lists.push([operation.offset]);
  if ('array' in operation) lists.push(operation.array);
  if (operation.kind === 'statement') lists.push(...operation.values.map(({ registers }) => registers));
  return operation.kind === 'probe' ? [operation.value.registers] : lists;
}

export function lifetimesOf(kernel: KernelIr, stages: Stage[][]): Lifetimes {
  const first = new Float64Array(kernel.registers.length).fill(Infinity);
  const last = new Float64Array(kernel.registers.length);
  const isStored = new Uint8Array(kernel.registers.length);
  const kept = new Set<Register>();
  const ends: Lifetimes['ends'] = new Map();
  /** The loops that are open, outermost first, each with the registers from before it that it uses. */
  const loops: { start: number; carried: Set<number> }[] = [];
  let now = 0;

  const touch = ({ id }: Register, inMemory: boolean): void => {
    first[id] = Math.min(first[id], now);
    last[id] = Math.max(last[id], now);
    if (inMemory || first[id] < now) isStored[id] = 1;
    loops.find(({ start }) => start > first[id])?.carried.add(id);
  };
  const keepThroughout = (register: Register): void => {
    kept.add(register);
    isStored[register.id] = 1;
  };
  const visitStage = ({ fused, called }: Stage): void => {
    now++;
    for (const operation of fused ?? [called]) {
      for (const registers of registersOf(operation)) for (const register of registers) touch(register, !fused);
      for (const register of evidenceFor(operation)) touch(register, true);
    }
  };
  const visit = (statement: Statement): void => {
    now++;
    if (statement.kind === 'block') stages[statement.id].forEach(visitStage);
    if (statement.kind === 'leave') touch(statement.condition, true);
    if (statement.kind === 'loop') loops.push({ start: now, carried: new Set() });
    for (const list of listsIn(statement)) {
      // A branch of many ways looks at its way before each arm.
      if (statement.kind === 'branch') touch(statement.way, true);
      visitList(list);
    }
    ends.set(statement, ++now);
    if (statement.kind !== 'loop') return;
    for (const id of loops.pop()!.carried) last[id] = Math.max(last[id], now);
    for (const { left, right } of statement.comparisons) [left, right].forEach(keepThroughout);
  };
  const visitList = (list: Statement[]): void => {
    list.forEach(visit);
    ends.set(list, ++now);
    now++;
  };

  for (const register of kernel.registers) if (register.kind === 'constant') keepThroughout(register);
  for (const { out } of kernel.inputs) keepThroughout(out);
  visitList(kernel.body);
  return { first, last, isStored, kept, ends };
}
