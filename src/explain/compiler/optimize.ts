import {
  type Block,
  type KernelIr,
  type Loop,
  type Operation,
  type Register,
  type Statement,
  isMemoryOperation,
  listsIn,
  statementsIn,
} from '../../agpu/ir';
import type { BlockRuns } from '../../agpu/watcher';
import { type Cost, FREE, PLAIN, costOf, fuses } from './costs';
import { type Effects, type LoopForm, effectsOf, formOf, stepOf } from './loops';
import { Uses, readBy } from './uses';

// The model runs every operation that the text has. A GPU's compiler leaves many out: it unrolls loops, computes an
// equal value once, moves out of a loop what does not change in it, and fuses pairs. This file guesses what remains.

/** So many turns of a counted loop are done as one. */
const COUNTED_TURNS = 4;
/** Loops that lie deeper share the last bit. */
const MAX_DEPTH = 30;

/** What the compiler knows of a register's value. A set of loops has a bit for each depth. */
interface Value {
  id: number;
  /** Values with one `base` differ by a constant, which an instruction carries for nothing. */
  base: number;
  /** The loops in which the base changes, and those in which the constant does. */
  varies: number;
  shifts: number;
  isKnown: boolean;
  /** The loops in which it needs a result of the turn before. */
  carried: number;
}

export interface CompiledLoop {
  loop: Loop;
  form: LoopForm;
  turns: number;
  effects: Effects;
  /** Whether several turns can wait for memory together: it has no branch or barrier, and loads nothing that it stores. */
  isStraight: boolean;
}

export interface Instruction {
  operation: Operation;
  cost: Cost;
  /** Of the times that the model runs the operation, the share that a GPU does. */
  share: number;
  /** Whether it needs a result of the innermost loop's turn before. */
  isCarried: boolean;
  /** Whether the turns of that loop give it addresses that differ by constants. */
  isShifted: boolean;
}

export interface CompiledBlock {
  block: Block;
  instructions: Instruction[];
  /** From the outermost in. */
  loops: CompiledLoop[];
  /** Whether it runs once in each turn of the innermost, and does that loop's own work. */
  startsTurn: boolean;
}

class Optimizer {
  readonly blocks: CompiledBlock[] = [];
  private readonly uses: Uses;
  private readonly values = new Map<Register, Value>();
  private readonly ids = new Map<string, number>();
  /** The ids that have been computed on every way to this point. */
  private readonly computed: number[] = [];
  private readonly isComputed = new Set<number>();
  private readonly fused = new Set<Operation>();
  private loops: CompiledLoop[] = [];
  private heads = new Set<Block>();
  /** Changes wherever memory may have, so that loads on its two sides are different values. */
  private epoch = 0;

  constructor(
    private readonly kernel: KernelIr,
    private readonly counts: BlockRuns,
  ) {
    this.uses = new Uses(kernel);
    for (const { out } of kernel.inputs) this.values.set(out, this.opaque(0));
    this.walk(kernel.body, Math.ceil(kernel.lanes / kernel.b));
  }

  private idOf(key = String(this.ids.size)): number {
    return this.ids.get(key) ?? this.ids.set(key, this.ids.size).get(key)!;
  }

  private opaque(varies: number, carried = 0): Value {
    const id = this.idOf();
    return { id, base: id, varies, shifts: 0, isKnown: false, carried };
  }

  private valueOf(register: Register): Value {
    if (register.kind !== 'constant') return this.values.get(register) ?? this.opaque(this.everyLoop);
    const id = this.idOf(`#${register.bits}`);
    return { id, base: -1, varies: 0, shifts: 0, isKnown: true, carried: 0 };
  }

  private get everyLoop(): number {
    return 2 ** Math.min(MAX_DEPTH, this.loops.length) - 1;
  }

  private get innermost(): number {
    return (this.everyLoop + 1) >> 1;
  }

  /** `warps` is how many come to this list. */
  private walk(list: Statement[], warps: number): void {
    let arriving = warps;
    for (const statement of list) {
      if (statement.kind === 'block') {
        arriving = this.counts.warps[statement.id];
        const instructions = statement.operations.map((operation) => this.compile(operation));
        this.blocks.push({ block: statement, instructions, loops: this.loops, startsTurn: this.heads.has(statement) });
      } else if (statement.kind === 'loop') this.walkLoop(statement, arriving);
      else if (statement.kind === 'labelled') this.walk(statement.body, arriving);
      else if (statement.kind === 'barrier') this.epoch++;
      else if (statement.kind === 'branch') {
        for (const arm of statement.arms) this.apart(() => this.walk(arm, arriving));
        if (!this.valueOf(statement.way).isKnown) this.forget(effectsOf([statement]));
      }
    }
  }

  /** What is computed in `walk` is not there afterwards. */
  private apart(walk: () => void): void {
    const { length } = this.computed;
    walk();
    for (const id of this.computed.splice(length)) this.isComputed.delete(id);
  }

  private forget({ assigned }: Effects): void {
    for (const variable of assigned.keys())
      this.values.set(variable, this.opaque(this.everyLoop, this.valueOf(variable).carried & this.everyLoop));
  }

  private walkLoop(loop: Loop, arriving: number): void {
    const inside = statementsIn(listsIn(loop).flat());
    const [head, first = head] = [loop.head, loop.body].map((list) =>
      statementsIn(list).find((statement) => statement.kind === 'block'),
    );
    const turning = first ? this.counts.warps[first.id] : 0;
    const turns = Math.max(1, turning / (arriving || 1));
    const effects = effectsOf([loop]);
    const { form, counter } = formOf(loop, effects, this.uses, turns, (register) => this.valueOf(register).isKnown);
    const loadsWhatItStores = [...effects.operations].some(
      (each) => each.kind === 'load' && effects.written.has(each.region),
    );
    const isStraight = !effects.hasBarrier && !loadsWhatItStores && inside.every(({ kind }) => kind !== 'branch');
    const outer = this.loops;
    this.loops = [...outer, { loop, form, turns, effects, isStraight }];
    if (head) this.heads.add(head);
    const bit = this.innermost;
    for (const variable of effects.assigned.keys()) {
      const before = this.valueOf(variable);
      const step = stepOf(variable, effects, this.uses);
      const stepped = this.opaque(before.varies | before.shifts | bit, step ? 0 : bit);
      const shifted = { ...before, id: stepped.id, shifts: before.shifts | bit };
      const counted = { ...shifted, base: stepped.id, isKnown: false };
      this.values.set(variable, variable !== counter ? stepped : form === 'unrolled' ? shifted : counted);
    }
    if (effects.hasBarrier || effects.written.size) this.epoch++;
    this.apart(() => this.walk(listsIn(loop).flat(), turning));
    this.loops = outer;
    this.forget(effects);
  }

  /** A value is computed once for all the turns of the loops that it does not change in, as far as it can leave them. */
  private shareOf(varies: number): number {
    let share = 1;
    for (const [depth, { form, turns }] of [...this.loops.entries()].toReversed()) {
      if (!(varies & (1 << Math.min(depth, MAX_DEPTH - 1)))) share /= turns;
      else if (form !== 'unrolled') break;
    }
    return share;
  }

  /** The share of an operation that gives `id`: nothing if that is there already. */
  private once(id: number, varies: number): number {
    if (this.isComputed.has(id)) return 0;
    this.isComputed.add(id);
    this.computed.push(id);
    return this.shareOf(varies);
  }

  /** The loops in which a load may find something else at the same address. */
  private changingLoops(operation: Operation): number {
    if (operation.kind !== 'load' || !operation.region.writable) return 0;
    const changes = ({ effects }: CompiledLoop): boolean => effects.hasBarrier || effects.written.has(operation.region);
    return 2 ** Math.min(MAX_DEPTH, this.loops.findLastIndex(changes) + 1) - 1;
  }

  private compile(operation: Operation): Instruction {
    const inputs = readBy(operation).map((register) => this.valueOf(register));
    const all = (pick: (value: Value) => number): number => inputs.reduce((bits, value) => bits | pick(value), 0);
    const carried = all((value) => value.carried);
    const known = inputs.map(({ isKnown }) => isKnown);
    const instruction: Instruction = {
      operation,
      cost: costOf(operation, known, this.kernel.b),
      share: 1,
      isCarried: (carried & this.innermost) !== 0,
      isShifted: (all((value) => value.shifts & ~value.varies) & this.innermost) !== 0,
    };
    if (operation.kind === 'move') {
      operation.outs.forEach((out, k) => this.values.set(out, inputs[k]));
      return { ...instruction, cost: FREE };
    }
    if (operation.kind !== 'compute' && operation.kind !== 'index' && operation.kind !== 'load') {
      for (const out of operation.outs) this.values.set(out, this.opaque(this.everyLoop, carried));
      if (operation.kind === 'store' || operation.kind === 'atomic') this.epoch++;
      // An array whose indices are all known is kept in registers.
      const isOwn = operation.kind === 'gather' || operation.kind === 'scatter';
      return isOwn && this.valueOf(operation.offset).isKnown ? { ...instruction, share: 0 } : instruction;
    }

    const name = this.nameOf(operation);
    const id = this.idOf(`${name} ${inputs.map((value) => value.id)}`);
    const [varies, shifts] = [
      all((value) => value.varies) | this.changingLoops(operation),
      all((value) => value.shifts),
    ];
    const unknown = inputs.filter(({ isKnown }) => !isKnown);
    const value: Value = { id, base: id, varies: varies | shifts, shifts: 0, isKnown: false, carried };
    if (!unknown.length && operation.kind !== 'load') {
      Object.assign(value, { base: -1, varies, shifts, isKnown: true });
      instruction.share = 0;
    } else if (this.isLinear(operation, inputs)) {
      const onlyShifts = name === 'add' ? unknown.length === 1 : name === 'subtract' && known[1];
      const factors = inputs.map((input) => (input.isKnown && !name.startsWith('index') ? input.id : input.base));
      Object.assign(value, { base: onlyShifts ? unknown[0].base : this.idOf(`${name} of ${factors}`), varies, shifts });
      instruction.share = onlyShifts ? 0 : this.once(value.base, varies);
    } else instruction.share = this.once(id, value.varies);
    operation.outs.forEach((out, k) => {
      const part = k && this.idOf(`part ${k} of ${id}`);
      this.values.set(out, k ? { ...value, id: part, base: part } : value);
    });
    return { ...instruction, cost: this.costAfterFusing(instruction) };
  }

  private nameOf(operation: Operation): string {
    if (operation.kind === 'index') return `index by ${operation.stride}`;
    if (!isMemoryOperation(operation)) return operation.kind === 'compute' ? operation.name : operation.kind;
    const { region, base, parts } = operation;
    return `${region.name} at ${base} for ${parts} in ${region.writable ? this.epoch : 0}`;
  }

  /** Whether a constant that is added to an input only adds a constant to the result. */
  private isLinear(operation: Operation, inputs: Value[]): boolean {
    if (operation.kind !== 'compute') return operation.kind === 'index';
    const isFixed = ({ isKnown, shifts }: Value): boolean => isKnown && !shifts;
    if (operation.name === 'multiply') return inputs.some(isFixed);
    return operation.name === 'shiftLeft' ? isFixed(inputs[1]) : ['add', 'subtract'].includes(operation.name);
  }

  private costAfterFusing({ operation, cost, share }: Instruction): Cost {
    const user = this.uses.onlyUserOf(operation.outs[0]);
    if (!share || !user || this.fused.has(operation) || this.fused.has(user) || !fuses(operation, user)) return cost;
    this.fused.add(user);
    return FREE;
  }
}

/** What a loop's own work comes to in each turn, beside `loopInstructions` for an open one. */
function withLoopOverhead(compiled: CompiledBlock): CompiledBlock {
  const form = compiled.startsTurn ? compiled.loops.at(-1)!.form : 'open';
  if (form === 'open') return compiled;
  const share = form === 'counted' ? 1 / COUNTED_TURNS : 0;
  return {
    ...compiled,
    instructions: compiled.instructions.map((each) => ({ ...each, cost: PLAIN, share: each.share * share })),
  };
}

/** How many turns of the loops around a block wait for memory together. */
export function overlapOf({ loops }: CompiledBlock, most: number): number {
  let overlap = 1;
  for (const { form, turns, isStraight } of loops.toReversed()) {
    if (form === 'open' || !isStraight) break;
    overlap *= form === 'counted' ? Math.min(turns, COUNTED_TURNS) : turns;
    if (form === 'counted') break;
  }
  return Math.min(overlap, most);
}

export function optimize(kernel: KernelIr, counts: BlockRuns): CompiledBlock[] {
  return new Optimizer(kernel, counts).blocks.map(withLoopOverhead);
}
