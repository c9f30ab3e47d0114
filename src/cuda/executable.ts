import QuickLRU from 'quick-lru';
import type { Place } from '../wgsl/source';
import { type CheckedProgram, type CudaFiles, checkProgram, compiling } from './compile';
import { translateKernel } from './device/kernel';
import type { LaunchShape, TranslatedKernel } from './device/launch-shape';
import { type HostProgram, compileHost } from './host/compile';
import { fail } from './syntax/tokens';
import type { Func, Variable } from './tree/tree';
import { nameOf } from './tree/types';

const MAX_CACHED_TRANSLATIONS = 256;

function keyOf({ name, type }: Func): string {
  return name + nameOf(type);
}

/** A `.cu` file, ready to run on any machine. Its constructor throws a `KernelError` with the file's first fault. */
export class Executable {
  readonly host: HostProgram;
  private readonly translations = new QuickLRU<string, TranslatedKernel>({ maxSize: MAX_CACHED_TRANSLATIONS });
  private compiledModule?: Promise<WebAssembly.Module>;

  constructor(
    private readonly files: CudaFiles,
    readonly program: CheckedProgram = checkProgram(files),
  ) {
    const { file } = files;
    const { host } = this.program;
    const start =
      host.start ??
      fail(
        host.kernels[0]?.place ?? { file, line: 1 },
        'This file has no main, and no kernel that could be launched without one.',
      );
    this.host = compiling(file, () => compileHost(host, start, files.confined));
  }

  /** Those that host code launches, or may. */
  get kernels(): Func[] {
    return this.program.host.pointedTo.filter(({ space }) => space === 'kernel');
  }

  module(): Promise<WebAssembly.Module> {
    return (this.compiledModule ??= WebAssembly.compile(this.host.bytes));
  }

  private lineAt({ file, line }: Place): string {
    const text = file === this.files.file ? this.files.text : this.files.headers?.[file];
    return text?.split('\n', line)[line - 1] ?? '';
  }

  translate(kernel: Func, shape: LaunchShape): TranslatedKernel {
    const { host, device } = this.program;
    const key = `${host.pointedTo.indexOf(kernel)} ${JSON.stringify(shape)}`;
    if (!this.translations.has(key)) {
      const own = host === device ? kernel : device.pointedTo.find((other) => keyOf(other) === keyOf(kernel));
      if (!own) fail(kernel.place, `Whether '${kernel.name}' is launched must not depend on __CUDA_ARCH__.`);
      this.translations.set(
        key,
        compiling(this.files.file, () => translateKernel(own, shape, (place) => this.lineAt(place))),
      );
    }
    return this.translations.get(key)!;
  }

  /** The number of the allocation that a `__device__` variable is. */
  allocationOf({ name, place }: Variable): number {
    const found = [...this.host.globals].find(([other]) => other.name === name && other.place.line === place.line);
    return found?.[1].allocation ?? fail(place, `Whether '${name}' exists must not depend on __CUDA_ARCH__.`);
  }
}
