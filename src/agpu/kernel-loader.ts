import type { Kernel, MachineInfo } from '../gpu/machine';
import { checkKernel } from '../gpu/rules';
import { excerptOf } from '../wgsl/edits/excerpt';
import { type Probe, withProbes } from '../wgsl/edits/probes';
import { type Module, type Overrides, parseModule } from '../wgsl/module';
import { reflect } from '../wgsl/reflect';
import { type Diagnostic, KernelError, type Source, nameLine, throwIfInvalid } from '../wgsl/source';
import type { BuilderOptions } from './compile/builder';
import { UnsupportedError } from './errors';
import type { Executable, Executor, ExecutorOptions } from './execute/executor';
import { programFor } from './programs';
import { MAX_LANES } from './runtime/state';
import { validateOverrides, validateWithoutGpu } from './validate';

const NON_UNIFORM_BARRIER = /(Barrier|workgroupUniformLoad)' must only be called from uniform control flow/;

export interface LoaderOptions extends Partial<ExecutorOptions>, Pick<BuilderOptions, 'checksArithmetic'> {
  /** A real compiler's verdict. Without one, the model gives its own. */
  validate?(source: Source): Promise<Diagnostic[]>;
  /** Awaited between kernels as they are compiled, and between workgroups now and then. It may reject to stop the run. */
  yieldToEventLoop?(): Promise<void>;
  /** By their indices. The observer hears what each of them gives. */
  probes?: Map<number, Probe>;
}

/** What a kernel's code depends on, of the textures and samplers of a dispatch. */
export type Handles = Pick<BuilderOptions, 'formats' | 'samplers'>;

/** Takes one machine's kernels from their text to its executor. */
export class KernelLoader {
  private readonly validations = new Map<string, Promise<void>>();
  /** Each kernel's excerpt, and its code for the handles that it has met. */
  private readonly kernels = new Map<Kernel, { module: Module; loaded: Map<string, Executable> }>();

  constructor(
    readonly executor: Executor,
    private readonly info: MachineInfo,
    private readonly options: LoaderOptions,
  ) {}

  private async validate(source: Source): Promise<void> {
    const { tally } = this.executor;
    const diagnostics = await (this.options.validate ?? validateWithoutGpu)(source);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (error && NON_UNIFORM_BARRIER.test(error.message)) {
      tally.hazard('divergent-barrier', tally.line(error), undefined, () => ({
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

  async compile(source: Source, entry: string, overrides: Overrides): Promise<Kernel> {
    if (!this.validations.has(source.text)) this.validations.set(source.text, this.validate(source));
    await this.validations.get(source.text);
    await this.options.yieldToEventLoop?.();
    const whole = this.blamingModel(() => withProbes(parseModule(source), this.options.probes ?? new Map()));
    const module = excerptOf(whole, entry, overrides);
    if (!this.options.validate) throwIfInvalid(validateOverrides(source, entry, overrides));
    const kernel = reflect(module, entry);
    checkKernel(kernel, this.info.limits);
    if (kernel.lanes > MAX_LANES)
      throw new UnsupportedError(kernel.place, `a workgroup of ${kernel.lanes} invocations`);
    this.kernels.set(kernel, { module, loaded: new Map() });
    // The machine may have been disposed of meanwhile, and its memory be another's.
    if (!this.executor.isClosed) this.executable(kernel, {});
    return kernel;
  }

  executable(kernel: Kernel, handles: Handles): Executable {
    const { module, loaded } = this.kernels.get(kernel)!;
    const key = handles.formats || handles.samplers ? JSON.stringify(handles) : '';
    if (loaded.has(key)) return loaded.get(key)!;
    const { tally } = this.executor;
    const { checksArithmetic, observer, watcher, order, cuda } = this.options;
    const program = this.blamingModel(() =>
      programFor(module, kernel, {
        ...handles,
        b: tally.shape.b,
        subgroups: this.info.subgroups !== undefined,
        observed: observer !== undefined,
        watched: watcher !== undefined,
        warpsApart: order !== undefined,
        fromCuda: cuda !== undefined,
        checksArithmetic,
      }),
    );
    tally.subgroupLine ??= program.kernel.subgroupLine;
    loaded.set(key, this.executor.load(program));
    return loaded.get(key)!;
  }
}
