import { EndlessLoopError } from '../../gpu/loop-watch';
import { isLoad } from '../../wgsl/analysis/atomic-roles';
import { nameLine } from '../../wgsl/source';
import { LongLoopError, WaitError } from '../errors';
import { type Loop, type Region, type Register, listsIn, statementsIn } from '../ir';
import { type Core, nameInvocation } from './core';
import { sameWords } from './memory';

/** The work of a loop before it is first looked at: a few milliseconds. */
export const FIRST_LOOK = 2 ** 22;
/** A loop that is visibly nearing its bound may take this many budgets. */
const MAX_BUDGETS = 100;
/** The search for a state that repeats costs at most about this share of the loop's own work. */
const SEARCH_SHARE = 1 / 32;
/** What one comparison of states costs, and each register of a lane and each word of memory in it. */
const [COMPARISON_WORK, REGISTER_WORK, WORD_WORK] = [1000, 10, 2];
/** The most work between two looks, so that the run's own budget is not passed by far. */
const MAX_PAUSE = 2 ** 29;

interface LoopState {
  registers: Int32Array;
  memory: Int32Array[];
}

/** How far apart the two sides are, in one lane, of each comparison on which a loop is left. */
export function gapsOf(core: Core, { comparisons }: Loop, lane: number): number[] {
  return comparisons.map(({ left, right, scalar }) =>
    Math.abs(core.read(left, lane, scalar) - core.read(right, lane, scalar)),
  );
}

/** Those of the registers that the loop assigns to. The others cannot change, and may have given up their places. */
function assignedIn(loop: Loop, registers: Register[]): Register[] {
  const operations = statementsIn(listsIn(loop).flat()).flatMap((each) =>
    each.kind === 'block' ? each.operations : [],
  );
  const lists = new Set(
    operations.map((operation) => (operation.kind === 'scatter' ? operation.array : operation.outs)),
  );
  const assigned = new Set([...lists].flat());
  return registers.filter((register) => assigned.has(register));
}

/**
 * Looks at one run of a loop, ever more rarely. A state that comes again proves that the loop does not end.
 * Without a proof, the loop is stopped once it has spent its budget without touching new storage, unless the two
 * sides of a comparison are closing at a pace that will end it.
 */
export class EndlessLoopWatch {
  private readonly steering: { registers: Register[]; regions: Region[] };
  /** The state that later turns are compared with, until the work reaches `searchEnd`. */
  private saved?: LoopState;
  private searchEnd = 0;
  private gaps?: number[];
  private gapsAt: number;

  constructor(
    private readonly core: Core,
    private readonly loop: Loop,
    private readonly budget: number,
    readonly start: number,
  ) {
    const { registers, regions } = loop.steering();
    this.steering = { registers: assignedIn(loop, registers).filter((each) => core.area.isStored(each)), regions };
    this.gapsAt = start;
  }

  private wordsOf(region: Region): Int32Array {
    const { memory, start, bytes } = this.core.bound.get(region)!;
    return memory.words.subarray(start / 4, (start + bytes) / 4);
  }

  /** Throws if the loop must stop. Otherwise gives the work at which to look again. */
  look(lanes: number[]): number {
    const { work } = this.core.state;
    const { regions } = this.steering;
    const spent = work - this.start;
    if (this.saved) {
      if (this.repeats(lanes, this.saved)) this.stop(lanes);
      if (work < this.searchEnd) return work;
      this.saved = undefined;
    } else {
      this.checkBudgets(lanes);
      if (regions.reduce((sum, region) => sum + WORD_WORK * this.wordsOf(region).length, 0) < spent) {
        this.saved = {
          registers: this.registers(lanes),
          memory: regions.map((region) => this.wordsOf(region).slice()),
        };
        this.searchEnd = work + SEARCH_SHARE * Math.min(spent, this.budget);
        return work;
      }
    }
    return work + Math.min(spent, this.budget / 2, MAX_PAUSE);
  }

  /** Lanes only ever leave a loop, so their number tells whether they are the same ones. */
  private registers(lanes: number[]): Int32Array {
    const { core } = this;
    const words = [lanes.length];
    for (const register of this.steering.registers)
      for (const lane of core.area.varies(register) ? lanes : [0]) words.push(core.read(register, lane));
    return Int32Array.from(words);
  }

  private repeats(lanes: number[], { registers, memory }: LoopState): boolean {
    this.searchEnd -= COMPARISON_WORK + REGISTER_WORK * (registers.length + lanes.length);
    if (!sameWords(registers, this.registers(lanes))) return false;
    return this.steering.regions.every((region, index) => {
      this.searchEnd -= WORD_WORK * memory[index].length;
      return sameWords(memory[index], this.wordsOf(region));
    });
  }

  private checkBudgets([lane]: number[]): void {
    const { core, loop, budget } = this;
    const { work, progressAt } = core.state;
    core.tally.checkBudget(work);
    if (work - Math.max(this.gapsAt, progressAt) < budget / 2) return;
    const gaps = gapsOf(core, loop, lane);
    const spent = work - Math.max(this.start, progressAt);
    const closesInTime = (before: number, k: number): boolean =>
      gaps[k] < before && spent + (gaps[k] / (before - gaps[k])) * (work - this.gapsAt) < MAX_BUDGETS * budget;
    if (this.gaps && spent > budget && !this.gaps.some(closesInTime)) throw new LongLoopError(loop.line);
    this.gaps = gaps;
    this.gapsAt = work;
  }

  /** Whether an invocation that has not had its turn may yet change an atomic that the loop looks at. */
  private mayBeReleased(lanes: number[]): boolean {
    const { kernel, groupStarts, grid } = this.core;
    return this.steering.regions.some(
      ({ space, atomicRoles }) =>
        [...atomicRoles].some((role) => !isLoad(role)) &&
        (lanes.length < kernel.lanes || (space === 'storage' && groupStarts.length < grid[0] * grid[1] * grid[2])),
    );
  }

  private stop(lanes: number[]): never {
    const { tally } = this.core;
    const { line } = this.loop;
    const invocation = this.core.invocation(lanes[0]);
    if (this.mayBeReleased(lanes)) {
      tally.warn(
        'unbounded-wait',
        line,
        () =>
          `The loop at ${nameLine(line)} waits for another invocation. WebGPU does not promise that the other one runs meanwhile, so on some GPUs the wait may never end. Limit the tries, or use another pass.`,
      );
      throw new WaitError(line);
    }
    if (tally.dataMissing) throw new LongLoopError(line);
    tally.hazard('endless-loop', tally.line(line), undefined, () => ({
      message: `The loop at ${nameLine(line)} does not end for ${nameInvocation(invocation)}: its turns repeat, and nothing that could end it changes.`,
      invocations: [invocation],
    }));
    throw new EndlessLoopError(line);
  }
}
