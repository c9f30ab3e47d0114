import { EndlessLoopError } from '../../gpu/loop-watch';
import { isLoad } from '../../wgsl/analysis/atomic-roles';
import type { Scalar } from '../../wgsl/layout';
import { lineOf, nameLine } from '../../wgsl/source';
import { LongLoopError, WaitError } from '../errors';
import type { CountedLine } from '../tally';
import { type Core, type Register, nameInvocation } from './core';
import type { Lanes } from './lanes';
import { type Region, sameWords } from './memory';

/** A loop that is visibly nearing its bound may take this many budgets. */
const MAX_BUDGETS = 100;
/** The search for a state that repeats costs at most about this share of the loop's own work. */
const SEARCH_SHARE = 1 / 32;
const COMPARISON_WORK = 200;
/** The most work between two looks, so that the run's own budget is not passed by far. */
const MAX_PAUSE = 2 ** 27;

/** The two sides of a comparison. */
export interface LoopCondition {
  left: Register;
  right: Register;
  scalar: Scalar;
}

/** All that the choices inside a loop depend on. */
export interface Steering {
  registers: Register[];
  regions: Region[];
}

export interface WatchedLoop {
  line: CountedLine;
  budget: number;
  /** The comparisons on which it is left. */
  comparisons: LoopCondition[];
  steering(): Steering;
}

interface LoopState {
  registers: Int32Array;
  memory: Int32Array[];
}

function wordsOf({ memory, start, length }: Region): Int32Array {
  return memory.words.subarray(start, start + length);
}

/**
 * Looks at one run of a loop, ever more rarely. A state that comes again proves that the loop does not end.
 * Without a proof, the loop is stopped once it has spent its budget without touching new storage, unless the two
 * sides of a comparison are closing at a pace that will end it.
 */
export class EndlessLoopWatch {
  private readonly steering: Steering;
  /** The state that later turns are compared with, until the work reaches `searchEnd`. */
  private saved?: LoopState;
  private searchEnd = 0;
  private gaps?: number[];
  private gapsAt: number;

  constructor(
    private readonly core: Core,
    private readonly loop: WatchedLoop,
    private readonly start: number,
  ) {
    this.steering = loop.steering();
    this.gapsAt = start;
  }

  /** Throws if the loop must stop. Otherwise gives the work at which to look again. */
  look(lanes: Lanes): number {
    const { work } = this.core.tally;
    const { regions } = this.steering;
    const spent = work - this.start;
    if (this.saved) {
      if (this.repeats(lanes, this.saved)) this.stop(lanes);
      if (work < this.searchEnd) return work;
      this.saved = undefined;
    } else {
      this.checkBudgets(lanes);
      if (regions.reduce((words, { length }) => words + length, 0) < spent) {
        this.saved = { registers: this.registers(lanes), memory: regions.map((region) => wordsOf(region).slice()) };
        this.searchEnd = work + SEARCH_SHARE * Math.min(spent, this.loop.budget);
        return work;
      }
    }
    return work + Math.min(spent, this.loop.budget / 2, MAX_PAUSE);
  }

  /** Lanes only ever leave a loop, so their number tells whether they are the same ones. */
  private registers({ ids, count }: Lanes): Int32Array {
    const { registers } = this.steering;
    const words = new Int32Array(1 + registers.length * count).fill(count);
    registers.forEach(({ at, mask }, index) => {
      for (let k = 0; k < count; k++) words[1 + index * count + k] = this.core.i32[at + (ids[k] & mask)];
    });
    return words;
  }

  private repeats(lanes: Lanes, { registers, memory }: LoopState): boolean {
    this.searchEnd -= registers.length + COMPARISON_WORK;
    if (!sameWords(registers, this.registers(lanes))) return false;
    return this.steering.regions.every((region, index) => {
      this.searchEnd -= region.length;
      return sameWords(memory[index], wordsOf(region));
    });
  }

  private checkBudgets({ ids: [lane] }: Lanes): void {
    const { tally, progressAt } = this.core;
    const { line, budget, comparisons } = this.loop;
    tally.checkBudget();
    if (tally.work - Math.max(this.gapsAt, progressAt) < budget / 2) return;
    const gaps = comparisons.map(({ left, right, scalar }) => {
      const h = this.core.view(scalar);
      return Math.abs(h[left.at + (lane & left.mask)] - h[right.at + (lane & right.mask)]);
    });
    const spent = tally.work - Math.max(this.start, progressAt);
    const closesInTime = (before: number, k: number): boolean =>
      gaps[k] < before && spent + (gaps[k] / (before - gaps[k])) * (tally.work - this.gapsAt) < MAX_BUDGETS * budget;
    if (this.gaps && spent > budget && !this.gaps.some(closesInTime)) throw new LongLoopError(lineOf(line));
    this.gaps = gaps;
    this.gapsAt = tally.work;
  }

  /** Whether an invocation that has not had its turn may yet change an atomic that the loop looks at. */
  private mayBeReleased(lanes: Lanes): boolean {
    const { size, groups, grid } = this.core;
    return this.steering.regions.some(
      ({ space, atomicRoles }) =>
        [...atomicRoles].some((role) => !isLoad(role)) &&
        (lanes.count < size || (space === 'storage' && groups.length < grid[0] * grid[1] * grid[2])),
    );
  }

  private stop(lanes: Lanes): never {
    const { tally } = this.core;
    const { line } = this.loop;
    const place = lineOf(line);
    const invocation = this.core.invocation(lanes.ids[0]);
    if (this.mayBeReleased(lanes)) {
      tally.warn(
        'unbounded-wait',
        line,
        () =>
          `The loop at ${nameLine(line)} waits for another invocation. WebGPU does not promise that the other one runs meanwhile, so on some GPUs the wait may never end. Limit the tries, or use another pass.`,
      );
      throw new WaitError(place);
    }
    if (tally.dataMissing) throw new LongLoopError(place);
    tally.hazard('endless-loop', line, undefined, () => ({
      message: `The loop at ${nameLine(line)} does not end for ${nameInvocation(invocation)}: its turns repeat, and nothing that could end it changes.`,
      invocations: [invocation],
    }));
    throw new EndlessLoopError(place);
  }
}
