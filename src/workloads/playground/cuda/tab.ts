import QuickLRU from 'quick-lru';
import { type Constant, KernelFile } from '../../../cuda/kernel-file';
import { plainShape } from '../../../cuda/preview';
import { product } from '../../../cuda/runtime/limits';
import type { Triple } from '../../../gpu/machine';
import type { EntryPoint } from '../../../wgsl/reflect';
import { type Diagnostic, KernelError } from '../../../wgsl/source';
import { type BlockGuess, guessBlocks } from './blocks';
import { isThreadCount, usualConstant } from './constants';
import { type Launchable, type Signature, Signatures } from './signature';

/** All that a tab's kernels depend on, but for their blocks. */
export interface TabText {
  file: string;
  text: string;
  headers: Record<string, string>;
  types: Record<string, string>;
  numbers: Record<string, number>;
}

export function entryPointOf({ name, func, args, globals }: Signature, block: Triple, workgroupBytes = 0): EntryPoint {
  const bindings = [...args.map(({ binding }) => binding), ...globals.values()];
  const sizes = { workgroupSize: block, lanes: product(block), workgroupBytes };
  return { entry: name, place: func.place, ...sizes, bindings, textures: [], samplers: [] };
}

/** A tab of CUDA kernels, checked with the values that its constants have. */
export class CudaTab {
  readonly kernels: (Signature & BlockGuess)[] = [];
  readonly warnings: Diagnostic[] = [];
  /** It has one if it does not compile, or if none of its kernels can run. */
  readonly fault?: KernelError;
  private readonly file?: KernelFile;

  constructor({ numbers, types, ...files }: TabText) {
    const usual = (name: string): number => usualConstant(name, files.text);
    const choices = { numbers: new Map(Object.entries(numbers)), types: new Map(Object.entries(types)), usual };
    try {
      this.file = new KernelFile(files, choices);
    } catch (error) {
      if (!(error instanceof KernelError)) throw error;
      this.fault = error;
      return;
    }
    const threads = this.constants.find(isThreadCount);
    const faults = this.sign(this.file, threads && (numbers[threads.name] ?? threads.value));
    this.warnings.push(...this.file.warnings);
    if (!this.kernels.length) this.fault = faults[0]?.[1];
    for (const [name, { diagnostics }] of this.fault ? [] : faults)
      this.warnings.push({
        ...diagnostics[0],
        severity: 'warning',
        message: `'${name}' is left out. ${diagnostics[0].message}`,
      });
  }

  get constants(): Constant[] {
    return [...(this.file?.constants.values() ?? [])];
  }

  get types(): [string, string][] {
    return [...(this.file?.types ?? [])];
  }

  /** Gives the kernels that cannot run, with the reasons. */
  private sign(file: KernelFile, usualThreads?: number): [string, KernelError][] {
    const signatures = new Signatures(file);
    return file.kernels.flatMap(({ name, func }): [string, KernelError][] => {
      if (func instanceof KernelError) return [[name, func]];
      try {
        const signature = signatures.of(name, func);
        this.kernels.push({
          ...signature,
          ...guessBlocks(entryPointOf(signature, [1, 1, 1]), signature, usualThreads),
        });
        return [];
      } catch (error) {
        if (error instanceof KernelError) return [[name, error]];
        throw error;
      }
    });
  }

  launchable(signature: Signature, block: Triple, sharedBytes: number): Launchable {
    const { func } = signature;
    const plain = { ...plainShape(func, block), sharedBytes };
    const { translator } = this.file!;
    return {
      ...signature,
      block,
      sharedBytes,
      translate: (shape) => translator.translate(func, { ...plain, ...shape }),
    };
  }
}

/** A guess tries many settings on one text. */
const tabs = new QuickLRU<string, CudaTab>({ maxSize: 6 });

export function cudaTab(text: TabText): CudaTab {
  const key = JSON.stringify(text);
  if (!tabs.has(key)) tabs.set(key, new CudaTab(text));
  return tabs.get(key)!;
}
