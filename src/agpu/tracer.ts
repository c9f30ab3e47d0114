import { type Type, typeToString } from 'wesl/core';
import type { Probe } from '../wgsl/edits/probes';
import type { Layout, Scalar } from '../wgsl/layout';
import { type Place, lineOf } from '../wgsl/source';
import { partCount, partTypes } from '../wgsl/values/parts';
import type { MemoryReference } from './compile/references';
import type { Breakpoint, Observer, Operand } from './compile/scope';
import type { Core, Register } from './execute/core';
import type { Lanes, Op } from './execute/lanes';
import { type Access, sameWords } from './execute/memory';
import { type Hazard, sameHazard } from './report';
import type { Tally } from './tally';
import { type MemorySnapshot, type Moment, type ValueSnapshot, TRACE_WINDOW, type WorkgroupTrace } from './trace';

const SHOWN_SCALARS = 16;
const LISTED_DISPATCHES = 500;

export interface TraceOptions {
  /** By default, the first that counts. */
  dispatch?: number;
  workgroup?: WorkgroupTrace['workgroup'];
  from?: number;
  probes?: Probe[];
  /** A word whose last writer is wanted. */
  watch?: { buffer: string; word: number };
  /** A hazard whose moment is wanted. */
  hazard?: Hazard;
}

function scalarsOf(type: Type, limit: number): Scalar[] {
  if (type.kind === 'scalar') return [type.scalar as Scalar];
  const parts = partTypes(type);
  const scalars: Scalar[] = [];
  for (let k = 0; k < partCount(type)! && scalars.length < limit; k++) {
    scalars.push(...scalarsOf(parts[k] ?? parts[0], limit - scalars.length));
  }
  return scalars;
}

function markWords(layout: Layout, at: number, scalars: MemorySnapshot['scalars']): void {
  if (layout.kind === 'scalar') scalars[at] = layout.scalar;
  else if (layout.kind === 'struct')
    for (const each of layout.members) markWords(each.layout, at + each.offset / 4, scalars);
  else for (let k = 0; k < layout.count!; k++) markWords(layout.element, at + (k * layout.stride) / 4, scalars);
}

/** Constants and pointers have none that are worth showing. */
function registersOf(operand: Operand): Register[] | undefined {
  if (operand.kind === 'reference' && !operand.region) return operand.variable.registers;
  return operand.kind === 'concrete' ? operand.registers : undefined;
}

/** Records one workgroup of a run statement by statement, and notes the moments that a debugger wants to go to. */
export class Tracer implements Observer {
  readonly trace: WorkgroupTrace;
  lastWrite?: Moment & { place: Place };
  /** The statement that ran into the wanted hazard. */
  private hazardMoment?: Moment;
  private tally?: Tally;
  private hazardCount = 0;
  private groupStart = -1;
  private now = { dispatch: -1, workgroup: [0, 0, 0] as WorkgroupTrace['workgroup'], step: -1 };
  private traced = false;
  private readonly latest = new Map<object, ValueSnapshot | MemorySnapshot>();

  constructor(private readonly options: TraceOptions) {
    const { dispatch = -1, workgroup = [0, 0, 0], from = 0 } = options;
    this.trace = {
      dispatches: [],
      dispatch,
      workgroup,
      from,
      lanes: 0,
      b: 0,
      length: 0,
      steps: [],
      logs: [],
      broken: [],
      tested: {},
    };
  }

  /** Where the wanted hazard arose, if it has. It is noticed before the next statement, or when the run has ended. */
  findHazardMoment(): Moment | undefined {
    const { tally, options } = this;
    const hazardCount = tally ? tally.hazards.size + tally.unordered.length : 0;
    if (!tally || !options.hazard || this.hazardMoment || hazardCount === this.hazardCount) return this.hazardMoment;
    this.hazardCount = hazardCount;
    const hazard = [...tally.hazards.values(), ...tally.unordered].find((each) => sameHazard(each, options.hazard!));
    return (this.hazardMoment = hazard && { ...this.now, lane: hazard.invocations.at(-1)?.lane ?? 0 });
  }

  /** Notices that another workgroup has begun. */
  private follow(core: Core): void {
    const start = core.groupStarts.at(-1)!;
    if (start === this.groupStart) return;
    const { trace } = this;
    const { dispatch, counting } = core.tally;
    const { workgroup } = core.invocation(0);
    this.groupStart = start;
    this.now = { dispatch, workgroup, step: -1 };
    if (dispatch < LISTED_DISPATCHES) trace.dispatches[dispatch] = { entry: core.entry, grid: core.grid };
    if (trace.dispatch < 0 && counting) trace.dispatch = dispatch;
    this.traced = dispatch === trace.dispatch && sameWords(workgroup, trace.workgroup);
    if (this.traced) Object.assign(trace, { lanes: core.size, b: core.b });
  }

  private records(step: number): boolean {
    return this.traced && step >= this.trace.from && step < this.trace.from + TRACE_WINDOW;
  }

  private keep<T extends ValueSnapshot | MemorySnapshot>(key: object, fresh: T): T {
    const old = this.latest.get(key) as T | undefined;
    if (old?.name === fresh.name && sameWords(old.words, fresh.words)) return old;
    this.latest.set(key, fresh);
    return fresh;
  }

  private snapshot(core: Core, name: string, operand: Operand, registers: Register[]): ValueSnapshot {
    const scalars = scalarsOf(operand.type, SHOWN_SCALARS);
    const words = new Int32Array(core.size * scalars.length);
    for (let k = 0; k < scalars.length; k++) {
      const { at, mask } = registers[k];
      for (let lane = 0; lane < core.size; lane++) words[lane * scalars.length + k] = core.i32[at + (lane & mask)];
    }
    const cut = scalars.length < registers.length;
    return this.keep(operand, { name, type: typeToString(operand.type), scalars, cut, words });
  }

  private memorySnapshot({ region, layout }: MemoryReference): MemorySnapshot {
    const scalars = this.latest.get(region)?.scalars ?? [];
    if (!scalars.length) markWords(layout, 0, scalars);
    return this.keep(region, { name: region.name, scalars, words: region.memory.words.slice() });
  }

  beforeStatement(core: Core, { line, within, names, memory }: Breakpoint): Op {
    const { trace } = this;
    return (lanes) => {
      this.tally = core.tally;
      this.findHazardMoment();
      this.follow(core);
      const step = ++this.now.step;
      if (this.traced) trace.length = step + 1;
      if (!this.records(step)) return;
      const [active, before] = [lanes.list(), trace.steps.at(-1)?.lanes];
      trace.steps.push({
        place: lineOf(line),
        within,
        lanes: before && sameWords(before, active) ? before : active,
        variables: names.flatMap(([name, operand]) => {
          const registers = registersOf(operand);
          return registers ? [this.snapshot(core, name, operand, registers)] : [];
        }),
        memory: memory.filter(({ space }) => space === 'workgroup').map((each) => this.memorySnapshot(each)),
      });
    };
  }

  afterProbe(core: Core, probe: number, value: Operand): Op {
    const { trace } = this;
    const { kind, expression } = this.options.probes![probe];
    const registers = registersOf(value);
    return (lanes: Lanes) => {
      if (!registers) return;
      this.follow(core);
      const step = this.now.step + 1;
      if (kind === 'log') {
        if (!this.records(step)) return;
        trace.logs.push({ probe, step, lanes: lanes.list(), value: this.snapshot(core, expression, value, registers) });
      } else if (!trace.broken.some((each) => each.probe === probe)) {
        trace.tested[probe] = (trace.tested[probe] ?? 0) + lanes.count;
        const [{ at, mask }] = registers;
        const lane = lanes.list().find((each) => !core.i32[at + (each & mask)]);
        if (lane !== undefined) trace.broken.push({ probe, moment: { ...this.now, step, lane } });
      }
    };
  }

  afterWrite(core: Core, { region, words, line }: Access): Op | undefined {
    const { watch } = this.options;
    if (!watch || region.space !== 'storage') return undefined;
    return ({ ids, count }) => {
      if (region.memory.label !== watch.buffer) return;
      for (let k = 0; k < count; k++) {
        const address = core.addresses[k];
        if (address >= 0 && words.includes(watch.word - address))
          this.lastWrite = { ...this.now, lane: ids[k], place: line };
      }
    };
  }
}
