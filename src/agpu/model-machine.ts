import { typeOfDecl } from 'wesl/core';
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
} from '../gpu/machine';
import {
  checkCopy,
  checkKernel,
  checkWrite,
  isBuffer,
  isIndirect,
  packUniform,
  resolveBindings,
  workgroupCounts,
} from '../gpu/rules';
import { excerptOf } from '../wgsl/edits/excerpt';
import { type Probe, withProbes } from '../wgsl/edits/probes';
import { type Overrides, findEnable, parseModule, reachableFrom, tryParseModule } from '../wgsl/module';
import { entryNamed, reflect } from '../wgsl/reflect';
import {
  type Diagnostic,
  KernelError,
  type Place,
  type Source,
  nameLine,
  placeOfOffset,
  throwIfInvalid,
} from '../wgsl/source';
import { extentOf } from '../wgsl/syntax/tree';
import { type CompileOptions, type Executable, compileEntry } from './compile/entry';
import { BudgetError, UnsupportedError } from './errors';
import type { Order, Triple } from './execute/core';
import { runDispatch } from './execute/dispatch';
import { Memory } from './execute/memory';
import { StorageFootprint } from './footprint';
import { type Coverage, DEFAULT_SHAPE, type Hazard, type ModelReport, type ModelShape, WARP_WIDTHS } from './report';
import { Tally } from './tally';
import { validateWithoutGpu } from './validate';

/** About a second of the executor's work on a laptop. */
export const WORK_PER_SECOND = 2.5e8;
const WORK_BETWEEN_YIELDS = WORK_PER_SECOND / 200;
const LOOP_BUDGET = 8 * WORK_PER_SECOND;
const NON_UNIFORM_BARRIER = /(Barrier|workgroupUniformLoad)' must only be called from uniform control flow/;

export interface ModelOptions
  extends Partial<ModelShape>, Pick<CompileOptions, 'observer' | 'trustedFiles' | 'checksArithmetic'> {
  limits?: Limits;
  /** With `false` the machine has no subgroups. Otherwise they are `b` wide. */
  subgroups?: boolean;
  /** A real compiler's verdict. Without one, the model gives its own. */
  validate?(source: Source): Promise<Diagnostic[]>;
  screen?: Screen;
  /** The work that a loop may do with no sign of progress before it is stopped. */
  loopBudget?: number;
  /** The work that the whole run may do. Past it, reads reject with a `BudgetError`. */
  budget?: number;
  /** Likewise for its dispatches, since a host program may wait for ever on a kernel that does nothing. */
  maxDispatches?: number;
  /** Runs only this many workgroups of each dispatch: the first ones, and the last. */
  sampledWorkgroups?: number;
  /** A workgroup that a sample includes as well. */
  wantedWorkgroup?: Triple;
  /** Awaited between workgroups now and then. It may reject to stop the run. */
  yieldToEventLoop?(): Promise<void>;
  /** Runs invocations in another legal order than lockstep. The counts then mean nothing. */
  order?: Order;
  /** By their indices. The observer hears what each of them gives. */
  probes?: Map<number, Probe>;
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
  private readonly validations = new Map<string, Promise<void>>();
  private readonly executables = new Map<Kernel, Executable>();
  private queued: (() => void | Generator<void>)[] = [];
  private running = Promise.resolve();
  private dispatches = 0;
  private disposed = false;

  constructor(private readonly options: ModelOptions = {}) {
    super();
    const { b = DEFAULT_SHAPE.b, p = DEFAULT_SHAPE.p, M = DEFAULT_SHAPE.M, limits = DEFAULT_LIMITS } = options;
    if (!WARP_WIDTHS.includes(b)) throw new RangeError(`b must be one of ${WARP_WIDTHS.join(', ')}`);
    this.tally = new Tally({ p, b, M }, options.budget ?? Infinity);
    if (options.footprint) this.tally.footprint = new StorageFootprint();
    const subgroups = options.subgroups === false ? undefined : { min: b, max: b };
    this.info = { kind: 'model', name: 'model', limits, subgroups };
  }

  protected createMemory(label: string, bytes: number): Memory {
    return new Memory(label, bytes / 4);
  }

  private bytes(buffer: Buffer): Uint8Array {
    return new Uint8Array(this.memory(buffer).words.buffer, buffer.offset, buffer.bytes);
  }

  free(buffer: Buffer): void {
    this.release(buffer);
  }

  write(target: Buffer, data: ArrayBufferView): void {
    checkWrite(target, data);
    const [from, to] = [new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice(), this.bytes(target)];
    this.queued.push(() => to.set(from));
  }

  writeLazily(target: Buffer, fill?: WordFill): void {
    const { words } = this.memory(target);
    this.queued.push(() => {
      words.fill(0);
      fill?.(0, words);
    });
  }

  get sampled(): boolean {
    return Number.isFinite(this.options.sampledWorkgroups);
  }

  copy(source: Buffer, target: Buffer): void {
    checkCopy(source, target);
    const [from, to] = [this.bytes(source), this.bytes(target)];
    this.queued.push(() => to.set(from));
  }

  clear(target: Buffer): void {
    const bytes = this.bytes(target);
    this.queued.push(() => void bytes.fill(0));
  }

  private async validate(source: Source): Promise<void> {
    const module = tryParseModule(source);
    const f16 = module && findEnable(module, 'f16');
    if (f16) throw new UnsupportedError(placeOfOffset(source, extentOf(f16).start), 'f16');
    const diagnostics = await (this.options.validate ?? validateWithoutGpu)(source);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (error && NON_UNIFORM_BARRIER.test(error.message)) {
      this.tally.hazard('divergent-barrier', this.tally.line(error), undefined, () => ({
        message: `The compiler cannot show that every invocation reaches the barrier at ${nameLine(error)}.`,
        invocations: [],
      }));
    }
    throwIfInvalid(diagnostics);
  }

  /** Where the real compiler accepts what the model does not, the fault is the model's. */
  private blamingModel<T>(compile: () => T): T {
    try {
      return compile();
    } catch (error) {
      if (!this.options.validate || !(error instanceof KernelError)) throw error;
      throw new UnsupportedError(error.diagnostics[0], error.diagnostics[0].message);
    }
  }

  async compile(source: Source, entry: string, overrides: Overrides = {}): Promise<Kernel> {
    if (!this.validations.has(source.text)) this.validations.set(source.text, this.validate(source));
    await this.validations.get(source.text);
    const { probes = new Map(), loopBudget = LOOP_BUDGET } = this.options;
    const whole = this.blamingModel(() => withProbes(parseModule(source), probes));
    const module = excerptOf(whole, entry, overrides);
    for (const declaration of reachableFrom(module, entryNamed(module, entry))) {
      if (declaration.kind !== 'gvar') continue;
      const { kind } = typeOfDecl(declaration.name.decl.ident, module.types);
      if (kind === 'texture' || kind === 'sampler')
        throw new UnsupportedError(placeOfOffset(module.source, declaration.start), 'textures');
    }
    const kernel = reflect(module, entry);
    checkKernel(kernel, this.info.limits);
    const options = { ...this.options, subgroups: this.info.subgroups !== undefined, loopBudget };
    this.executables.set(
      kernel,
      this.blamingModel(() => compileEntry(module, kernel, this.tally, options)),
    );
    return kernel;
  }

  dispatch(kernel: Kernel, given: Bindings, grid: Grid): void {
    const executable = this.executables.get(kernel)!;
    const { limits } = this.info;
    const counts = isIndirect(grid)
      ? new Uint32Array(this.memory(grid.indirect).words.buffer, grid.indirect.offset, 3)
      : workgroupCounts(grid, limits);
    const bound = resolveBindings(kernel, given, grid, limits).map((value, index) => {
      if (isBuffer(value)) return { memory: this.memory(value), start: value.offset / 4, length: value.bytes / 4 };
      const binding = kernel.bindings[index];
      const memory = new Memory(binding.name, binding.layout.size / 4);
      packUniform(binding, value, new DataView(memory.words.buffer), 0);
      return { memory, start: 0, length: memory.words.length };
    });
    const { timed } = this;
    this.queued.push(() => {
      if (++this.dispatches > (this.options.maxDispatches ?? Infinity)) throw new BudgetError();
      // WebGPU skips an indirect dispatch that passes the limit.
      if (counts.some((count) => count === 0 || count > limits.workgroups)) return undefined;
      for (const region of executable.regions) {
        Object.assign(region, bound[kernel.bindings.findIndex(({ name }) => name === region.name)]);
      }
      this.tally.counting = timed;
      const { sampledWorkgroups = Infinity, wantedWorkgroup } = this.options;
      return runDispatch(executable, [...counts] as Triple, sampledWorkgroups, wantedWorkgroup);
    });
  }

  /** Waits until everything queued so far has run. */
  finish(): Promise<void> {
    const commands = this.queued;
    this.queued = [];
    const { tally } = this;
    const { yieldToEventLoop } = this.options;
    return (this.running = this.running.then(async () => {
      let yieldedAt = tally.work;
      for (const command of commands) {
        for (const _ of command() ?? []) {
          if (this.disposed) return;
          tally.checkBudget();
          if (tally.work - yieldedAt < WORK_BETWEEN_YIELDS) continue;
          yieldedAt = tally.work;
          await yieldToEventLoop?.();
        }
      }
    }));
  }

  async read(source: Buffer): Promise<ArrayBuffer> {
    const bytes = this.bytes(source);
    const copy = new Uint8Array(source.bytes);
    this.queued.push(() => copy.set(bytes));
    await this.finish();
    return copy.buffer;
  }

  present(pixels: Buffer, width: number, height: number): void {
    const { screen } = this.options;
    if (!screen) return;
    const bytes = this.bytes(pixels);
    this.queued.push(() => {
      const frame = new ImageData(width, height);
      frame.data.set(bytes.subarray(0, frame.data.length));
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
    return this.tally.work;
  }

  get coverage(): Coverage {
    return this.tally.coverage;
  }

  /** What has been counted and found in the work that has finished. */
  report(): ModelReport {
    return this.tally.report();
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
    this.memories.clear();
  }
}
