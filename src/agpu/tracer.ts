import { type Type, typeToString } from 'wesl/core';
import type { Probe } from '../wgsl/edits/probes';
import { type Scalar, scalarsIn } from '../wgsl/layout';
import type { Place } from '../wgsl/source';
import { partCount, partTypes } from '../wgsl/values/parts';
import type { Core } from './execute/core';
import type { Observer } from './execute/host-calls';
import { type Memory, sameWords } from './execute/memory';
import { type MemoryOperation, type NamedValue, type OperationOf, type Region, writesMemory } from './ir';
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
    if (dispatch < LISTED_DISPATCHES) trace.dispatches[dispatch] = { entry: core.kernel.entry, grid: core.grid };
    if (trace.dispatch < 0 && counting) trace.dispatch = dispatch;
    this.traced = dispatch === trace.dispatch && sameWords(workgroup, trace.workgroup);
    if (this.traced) Object.assign(trace, { lanes: core.kernel.lanes, b: core.kernel.b });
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

  private snapshot(core: Core, value: NamedValue, name = value.name): ValueSnapshot {
    const { type, registers } = value;
    const scalars = scalarsOf(type, SHOWN_SCALARS);
    const words = Int32Array.from({ length: core.kernel.lanes * scalars.length }, (_, index) =>
      core.read(registers[index % scalars.length], Math.floor(index / scalars.length)),
    );
    return this.keep(value, { name, type: typeToString(type), scalars, cut: scalars.length < registers.length, words });
  }

  private memorySnapshot(core: Core, region: Region): MemorySnapshot {
    const scalars = this.latest.get(region)?.scalars ?? [];
    for (const { offset, scalar } of scalars.length ? [] : scalarsIn(region.layout))
      scalars[offset >> 2] = scalar === 'f16' ? 'halves' : scalar;
    return this.keep(region, { name: region.name, scalars, words: core.bound.get(region)!.memory.words.slice() });
  }

  beforeStatement(core: Core, { line, within, values }: OperationOf<'statement'>, set: number): void {
    const { trace } = this;
    this.tally = core.tally;
    this.findHazardMoment();
    this.follow(core);
    const step = ++this.now.step;
    if (this.traced) trace.length = step + 1;
    if (!this.records(step)) return;
    const [active, before] = [core.lanes(set), trace.steps.at(-1)?.lanes];
    const shared = core.kernel.regions.filter(({ space }) => space === 'workgroup');
    trace.steps.push({
      place: line,
      within,
      lanes: before && sameWords(before, active) ? before : active,
      variables: values.map((value) => this.snapshot(core, value)),
      memory: shared.map((region) => this.memorySnapshot(core, region)),
    });
  }

  afterProbe(core: Core, { probe, value }: OperationOf<'probe'>, set: number): void {
    const { trace } = this;
    const { kind, expression } = this.options.probes![probe];
    this.follow(core);
    const step = this.now.step + 1;
    if (kind === 'log') {
      if (!this.records(step)) return;
      trace.logs.push({ probe, step, lanes: core.lanes(set), value: this.snapshot(core, value, expression) });
    } else if (!trace.broken.some((each) => each.probe === probe)) {
      const lanes = core.lanes(set);
      trace.tested[probe] = (trace.tested[probe] ?? 0) + lanes.length;
      const lane = lanes.find((each) => !core.read(value.registers[0], each));
      if (lane !== undefined) trace.broken.push({ probe, moment: { ...this.now, step, lane } });
    }
  }

  follows({ label }: Memory): boolean {
    return label === this.options.watch?.buffer;
  }

  beforeAccess(core: Core, access: MemoryOperation, set: number): void {
    if (access.region.space !== 'storage' || !writesMemory(access)) return;
    const { addresses } = core;
    const wanted = this.options.watch!.word;
    const touches = (address: number): boolean =>
      address >= 0 && access.parts.some(({ offset }) => (address + offset) >> 2 === wanted);
    const lane = core.lanes(set).findLast((each) => touches(addresses[each]));
    if (lane !== undefined) this.lastWrite = { ...this.now, lane, place: access.line };
  }
}
