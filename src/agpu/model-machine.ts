import { BaseMachine } from '../gpu/base-machine';
import {
  type Bindings,
  type Buffer,
  DEFAULT_LIMITS,
  type Grid,
  type Kernel,
  type Limits,
  type Machine,
  type MachineInfo,
  type Screen,
  type WordFill,
  type Triple,
} from '../gpu/machine';
import {
  checkCopy,
  checkWrite,
  isBuffer,
  isIndirect,
  packUniform,
  resolveBindings,
  workgroupCounts,
} from '../gpu/rules';
import { resolveTextures } from '../gpu/texture-rules';
import { type HostValue, roundUp } from '../wgsl/layout';
import type { Overrides } from '../wgsl/module';
import type { Binding } from '../wgsl/reflect';
import type { Place, Source } from '../wgsl/source';
import { inCudaWords } from '../format/cuda-words';
import { BudgetError } from './errors';
import { DISPATCH_WORK, type DispatchOptions, runDispatch } from './execute/dispatch';
import { Executor } from './execute/executor';
import type { Bound, Memory } from './execute/memory';
import { StorageFootprint } from './footprint';
import { type Handles, KernelLoader, type LoaderOptions } from './kernel-loader';
import { type Coverage, DEFAULT_SHAPE, type Hazard, type ModelReport, type ModelShape, WARP_WIDTHS } from './report';
import { MAX_LANES } from './runtime/state';
import { Tally } from './tally';

/** About a second of the executor's work on a laptop. */
export const WORK_PER_SECOND = 2.5e9;
const WORK_BETWEEN_YIELDS = WORK_PER_SECOND / 200;
const LOOP_BUDGET = 8 * WORK_PER_SECOND;
/** Values are packed here first, since to make a buffer for each takes as long as a small dispatch. */
const UNIFORM_BYTES = new Uint8Array(2 ** 16);
const UNIFORM_VIEW = new DataView(UNIFORM_BYTES.buffer);

export interface ModelOptions extends Partial<ModelShape>, LoaderOptions, DispatchOptions {
  /** By default WebGPU's, but for workgroups, which may have 1,024 lanes and all of `M`. */
  limits?: Limits;
  /** With `false` the machine has no subgroups. Otherwise they are `b` wide. */
  subgroups?: boolean;
  screen?: Screen;
  /** The work that the whole run may do. Past it, reads reject with a `BudgetError`. */
  budget?: number;
  /** Likewise for its dispatches, since a host program may wait for ever on a kernel that does nothing. */
  maxDispatches?: number;
  /** Counts the bytes that dispatches touch, for the profile's `touchedShare`. */
  footprint?: boolean;
}

/** What a run has shown that might come out otherwise on another machine. */
export interface Sensitivity {
  /** Pairs of atomic accesses whose order may matter. */
  unordered: Hazard[];
  /** The first line that uses subgroups. */
  subgroups?: Place;
}

/** The Machine of one run on the AGPU model. It executes the kernels on the CPU, counts, and looks for hazards. */
export class ModelMachine extends BaseMachine<Memory> implements Machine {
  readonly info: MachineInfo;
  private readonly tally: Tally;
  /** For each uniform, where its values go. */
  private readonly uniforms = new Map<Binding, Memory>();
  private started?: KernelLoader;
  private finalWork = 0;
  /** The work at which the run next makes way for other tasks. */
  private readonly pause = { at: WORK_BETWEEN_YIELDS };
  private queued: (() => void | Generator<void>)[] = [];
  private running = Promise.resolve();
  private dispatches = 0;
  private disposed = false;

  constructor(private readonly options: ModelOptions = {}) {
    super();
    const { b = DEFAULT_SHAPE.b, p = DEFAULT_SHAPE.p, M = DEFAULT_SHAPE.M } = options;
    const { limits = { ...DEFAULT_LIMITS, lanes: MAX_LANES, workgroupBytes: 4 * M } } = options;
    if (!WARP_WIDTHS.includes(b)) throw new RangeError(`b must be one of ${WARP_WIDTHS.join(', ')}`);
    this.tally = new Tally({ p, b, M }, options.budget ?? Infinity);
    if (options.footprint) this.tally.footprint = new StorageFootprint();
    const subgroups = options.subgroups === false ? undefined : { min: b, max: b };
    this.info = { kind: 'model', name: 'model', limits, subgroups };
  }

  /** A machine that is only asked what it offers needs none. */
  private get loader(): KernelLoader {
    if (this.started) return this.started;
    const { loopBudget = LOOP_BUDGET, trustedFiles, checksArithmetic } = this.options;
    const options = { ...this.options, loopBudget, trustedFiles: checksArithmetic ? [] : trustedFiles };
    return (this.started = new KernelLoader(new Executor(this.tally, options), this.info, options));
  }

  private get executor(): Executor {
    return this.loader.executor;
  }

  protected createMemory(label: string, bytes: number): Memory {
    return this.executor.allocate(label, bytes, this.sampled);
  }

  /** Gives a way to reach a buffer's bytes when a command's turn has come, though it may have been freed by then. */
  private bytes(buffer: Buffer): () => Uint8Array {
    const memory = this.memory(buffer);
    return () => memory.range(buffer.offset, buffer.bytes);
  }

  free(buffer: Buffer): void {
    const [{ stretch }, { heap }] = [this.release(buffer), this.executor];
    this.queued.push(() => heap.release(stretch));
  }

  write(target: Buffer, data: ArrayBufferView): void {
    checkWrite(target, data);
    const [bytes, memory] = [
      new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice(),
      this.memory(target),
    ];
    this.queued.push(() => memory.write(target.offset, bytes));
  }

  writeLazily(target: Buffer, fill?: WordFill): void {
    const memory = this.memory(target);
    this.queued.push(() => {
      memory.fillLazily(fill);
      // A whole run will need it all, and making its data is no part of its time.
      if (!this.sampled && !this.options.watcher) memory.need(0, memory.bytes);
    });
  }

  get sampled(): boolean {
    return Number.isFinite(this.options.sampledWorkgroups) || this.options.watcher !== undefined;
  }

  copy(source: Buffer, target: Buffer): void {
    checkCopy(source, target);
    const [bytes, memory] = [this.bytes(source), this.memory(target)];
    this.queued.push(() => memory.write(target.offset, bytes()));
  }

  clear(target: Buffer): void {
    const memory = this.memory(target);
    if (target.bytes === memory.bytes) return this.writeLazily(target);
    this.queued.push(() => memory.clear(target.offset, target.bytes));
  }

  compile(source: Source, entry: string, overrides: Overrides = {}): Promise<Kernel> {
    return this.loader.compile(source, entry, overrides);
  }

  /** Gives a way to bind a value when its dispatch's turn has come. */
  private binder(binding: Binding, value: Buffer | HostValue): () => Bound {
    if (isBuffer(value)) {
      const bound = { memory: this.memory(value), start: value.offset, bytes: value.bytes };
      return () => bound;
    }
    const bytes = roundUp(binding.layout.size, 4);
    if (!this.uniforms.has(binding)) this.uniforms.set(binding, this.createMemory(binding.name, bytes));
    const memory = this.uniforms.get(binding)!;
    UNIFORM_BYTES.fill(0, 0, bytes);
    packUniform(binding, value, UNIFORM_VIEW, 0);
    const packed = UNIFORM_BYTES.slice(0, bytes);
    return () => {
      memory.write(0, packed);
      return { memory, start: 0, bytes };
    };
  }

  /** Gives a way to learn a grid's three counts when its dispatch's turn has come. */
  private counter(grid: Grid): () => Triple {
    if (!isIndirect(grid)) {
      const counts = workgroupCounts(grid, this.info.limits);
      return () => counts;
    }
    const bytes = this.bytes(grid.indirect);
    return () => [...new Uint32Array(bytes().slice(0, 12).buffer)] as Triple;
  }

  dispatch(kernel: Kernel, given: Bindings, grid: Grid): void {
    const { executor, timed, options } = this;
    const { limits } = this.info;
    const count = this.counter(grid);
    const values = resolveBindings(kernel, given, grid, limits);
    const binders = new Map(
      kernel.bindings.map((binding, index) => [binding.name, this.binder(binding, values[index])]),
    );
    const handles: Handles = {};
    const { textures, samplers } = resolveTextures(kernel, given);
    kernel.textures.forEach(({ name, access }, index) => {
      const texture = textures[index];
      const bound = { memory: this.memory(texture), start: 0, bytes: texture.bytes, texture };
      binders.set(name, () => bound);
      if (access === 'sampled') handles.formats = { ...handles.formats, [name]: texture.format };
    });
    kernel.samplers.forEach(({ name }, index) => (handles.samplers = { ...handles.samplers, [name]: samplers[index] }));
    const executable = this.loader.executable(kernel, handles);
    this.queued.push(() => {
      if (++this.dispatches > (options.maxDispatches ?? Infinity)) throw new BudgetError();
      const counts = count();
      // WebGPU skips an indirect dispatch that passes the limit.
      if (counts.some((each) => each === 0 || each > limits.workgroups)) return undefined;
      const { bound, kernel: ir } = executable.core;
      for (const region of ir.regions) {
        const bind = binders.get(region.name);
        if (bind) bound.set(region, bind());
      }
      executor.switchTo(executable, timed);
      return runDispatch(executor, executable, counts, options, this.pause);
    });
  }

  /** Waits until everything queued so far has run. */
  finish(): Promise<void> {
    const commands = this.queued;
    this.queued = [];
    return (this.running = this.running.then(async () => {
      for (const command of commands) {
        if (this.disposed) return;
        for (const _ of command() ?? []) {
          this.pause.at = this.work + WORK_BETWEEN_YIELDS;
          await this.options.yieldToEventLoop?.();
          if (this.disposed) return;
        }
      }
    }));
  }

  async read(source: Buffer): Promise<ArrayBuffer> {
    const bytes = this.bytes(source);
    const copy = new Uint8Array(source.bytes);
    this.queued.push(() => copy.set(bytes()));
    await this.finish();
    return copy.buffer;
  }

  warnIfUnwritten(source: Buffer, place: Place, describe: (byte: number) => string): void {
    const memory = this.memory(source);
    this.queued.push(() => {
      const { workgroupsRun, workgroupsDispatched } = this.coverage;
      const byte =
        workgroupsRun < workgroupsDispatched ? undefined : memory.firstUnwritten(source.offset, source.bytes);
      if (byte !== undefined) this.tally.warn('misuse', place, () => describe(byte));
    });
  }

  present(pixels: Buffer, width: number, height: number): void {
    const { screen } = this.options;
    if (!screen) return;
    const bytes = this.bytes(pixels);
    this.queued.push(() => {
      const frame = new ImageData(width, height);
      frame.data.set(bytes().subarray(0, frame.data.length));
      for (let alpha = 3; alpha < frame.data.length; alpha += 4) frame.data[alpha] = 255;
      screen(frame);
    });
    // A failure stays in `running`, and surfaces at the next read.
    this.finish().catch(() => undefined);
  }

  leaveUserData(): void {
    this.queued.push(() => void (this.tally.dataMissing = true));
  }

  /** Dispatches are counted from here on. Those before are only checked for hazards. */
  startClock(): void {
    this.timed = true;
  }

  stopClock(): Promise<void> {
    this.timed = false;
    return this.finish();
  }

  /** The executor's effort so far, in the unit of budgets. */
  get work(): number {
    return this.started?.executor.state.work ?? this.finalWork;
  }

  /** What the work would be, had every workgroup of the dispatches so far been run. */
  get workOfAllWorkgroups(): number {
    const { coverage, dispatch } = this.tally;
    const fixed = DISPATCH_WORK * (dispatch + 1);
    return fixed + ((this.work - fixed) * coverage.workgroupsDispatched) / Math.max(1, coverage.workgroupsRun);
  }

  get coverage(): Coverage {
    return this.tally.coverage;
  }

  /** What has been counted and found in the work that has finished. */
  report(): ModelReport {
    this.started?.executor.collectCounts();
    const report = this.tally.report();
    if (!this.options.cuda) return report;
    return { ...report, hazards: report.hazards.map(inCudaWords), warnings: report.warnings.map(inCudaWords) };
  }

  /** Adds what other runs of the same plan have found to the report. */
  include({ hazards = [], warnings = [] }: Partial<ModelReport>): void {
    const { tally } = this;
    for (const hazard of hazards) {
      const [first, second] = hazard.places.map((place) => tally.line(place));
      tally.hazard(hazard.kind, first, second, () => hazard);
    }
    for (const { kind, places, message } of warnings) tally.warn(kind, places[0], () => message);
  }

  sensitivity(): Sensitivity {
    const { unordered, subgroupLine } = this.tally;
    return { unordered, subgroups: subgroupLine };
  }

  dispose(): void {
    this.disposed = true;
    this.queued = [];
    this.finalWork = this.work;
    this.started?.executor.close();
    this.started = undefined;
    this.memories.clear();
    this.uniforms.clear();
  }
}
