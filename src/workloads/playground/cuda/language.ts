import { USUAL_SHARED_BYTES } from '../../../cuda/preview';
import { DEFAULT_SHARED_BYTES, MAX_SHARED_BYTES, blockFault } from '../../../cuda/runtime/limits';
import type { Triple } from '../../../gpu/machine';
import { Refusal } from '../../../input/refusal';
import type { Overrides } from '../../../wgsl/module';
import type { OverrideGuess } from '../guess/guessed';
import { Polynomial } from '../guess/polynomial';
import { AXES } from '../guess/usage';
import { own } from '../names';
import type { Inputs } from '../problem';
import { type Knob, type Language, MAIN, REFERENCE, type Reflection, type Storage, emptyTab } from '../tab';
import { soundsLikeBlock } from './constants';
import { Launches } from './launches';
import { FILES, type Params } from './params';
import type { Launchable } from './signature';
import { STARTERS } from './starters';
import { type CudaTab, cudaTab, entryPointOf } from './tab';
import { Tracer } from './tracer';

/** `rank` picks one of a kernel's likely blocks, of which the last is the usual one. `scale` multiplies the largest of the open constants, which are mostly a tile's sides. */
interface Trial {
  scale: number;
  rank: number;
}
type Choice = [name: string, value: string | number];

const TRIALS: Trial[] = [1, 2].flatMap((scale) => [0, 1, 2, -1].map((rank) => ({ scale, rank })));

/** The names of the knobs that stand for what a launch has between its `<<<` and `>>>`. */
interface LaunchKnobs {
  sides: string[];
  shared: string;
}

/** Where a tab has several kernels, each has its own: `scan.blockDim.x`. So has the reference. */
function launchKnobs(file: string, { kernels }: CudaTab, name: string): LaunchKnobs {
  const prefix = (file === FILES.reference ? 'reference.' : '') + (kernels.length > 1 ? `${name}.` : '');
  return { sides: AXES.map((axis) => `${prefix}blockDim.${'xyz'[axis]}`), shared: `${prefix}sharedBytes` };
}

/** Bytes that are a multiple of the threads, or little more, are written so, and then follow the block. */
function sharedSetting(bytes: Polynomial, sides: string[], valueOf: (name: string) => number): string | number {
  const isWhole = bytes.terms.every(
    ({ factor, powers }) => Number.isInteger(factor) && Math.min(...powers.values()) > 0,
  );
  if (bytes.constant === undefined) return isWhole ? String(bytes) : `ceil(${bytes})`;
  if (bytes.constant > DEFAULT_SHARED_BYTES) return DEFAULT_SHARED_BYTES;
  const threads = sides.reduce((count, side) => count * valueOf(side), 1);
  const each = 4 * Math.floor(bytes.constant / threads / 4);
  const rest = Math.ceil(bytes.constant - each * threads);
  if (!each || rest >= threads) return Math.max(4, 4 * Math.ceil(bytes.constant / 4));
  // One more element comes of a stride whose end the guess cannot see.
  return `${[each, ...sides].join(' * ')}${rest > each ? ` + ${rest}` : ''}`;
}

/** CUDA as the playground's language. A file's constants, and each kernel's block and shared bytes, are its overrides. */
export class Cuda implements Language {
  readonly id = 'cuda';
  readonly files = FILES;
  readonly starters = STARTERS;

  constructor(private readonly params: Pick<Params, 'types' | 'headers'>) {}

  tab(file: string, text: string, overrides: Overrides = {}): CudaTab {
    const { types = {}, headers = {} } = this.params;
    const plain = cudaTab({ file, text, headers, types, numbers: {} });
    const numbers = plain.constants.flatMap(({ name, value }) =>
      Object.hasOwn(overrides, name) && overrides[name] !== value ? [[name, Number(overrides[name])]] : [],
    );
    return numbers.length ? cudaTab({ file, text, headers, types, numbers: Object.fromEntries(numbers) }) : plain;
  }

  knobsOf(file: string, text: string): Knob[] {
    const tab = this.tab(file, text);
    const constants = tab.constants.map(({ name, isFloat, value }): Knob => ({
      name,
      scalar: isFloat ? 'f32' : 'i32',
      defaultValue: () => value,
    }));
    const launches = tab.kernels.flatMap(({ name: kernel, axes, blocks, hasDynamicShared }): Knob[] => {
      const { sides: all, shared } = launchKnobs(file, tab, kernel);
      const sides = all.slice(0, axes);
      const bytes: Knob = {
        name: shared,
        scalar: 'u32',
        defaultValue: () => USUAL_SHARED_BYTES,
        settingFor: (reached, valueOf) => sharedSetting(reached, sides, valueOf),
      };
      return [
        ...sides.map((name, axis): Knob => ({ name, scalar: 'u32', defaultValue: () => blocks[0][axis] })),
        ...(hasDynamicShared ? [bytes] : []),
      ];
    });
    return [...constants, ...launches];
  }

  /** Refuses a block that CUDA would. */
  launchables(file: string, text: string, overrides: Overrides): Launchable[] {
    const [plain, tab] = [this.tab(file, text), this.tab(file, text, overrides)];
    return tab.kernels.map((kernel) => {
      const { sides, shared } = launchKnobs(file, plain, kernel.name);
      const [usual] = (plain.kernels.find(({ name }) => name === kernel.name) ?? kernel).blocks;
      const block = sides.map((side, axis) => Number(own(overrides, side) ?? usual[axis])) as Triple;
      const sharedBytes = kernel.hasDynamicShared ? Number(own(overrides, shared) ?? USUAL_SHARED_BYTES) : 0;
      const fault = blockFault(block, sharedBytes, MAX_SHARED_BYTES);
      if (fault) throw new Refusal(`CUDA cannot launch '${kernel.name}': ${fault}.`);
      return tab.launchable(kernel, block, sharedBytes);
    });
  }

  reflect(file: string, text: string, overrides: Overrides): Reflection {
    const launchables = new Map(this.launchables(file, text, overrides).map((each) => [each.name, each]));
    const kernels = Array.from(launchables.values(), (each) =>
      entryPointOf(each, each.block, each.translate({}).workgroupBytes),
    );
    const bindings = new Map<string, Storage>();
    for (const binding of kernels.flatMap((kernel) => kernel.bindings))
      if (bindings.get(binding.name)?.access !== 'read_write') bindings.set(binding.name, binding);
    return {
      ...emptyTab(file, overrides),
      kernels,
      bindings: [...bindings.values()],
      fault: this.tab(file, text, overrides).fault,
      translation: {
        trace: (kernel, settings) => {
          const block = kernel.workgroupSize.map((side) => Polynomial.of(side));
          const dynamicShared = launchKnobs(file, this.tab(file, text), kernel.entry).shared;
          return new Tracer(kernel, launchables.get(kernel.entry)!, settings, { block, dynamicShared }).usage;
        },
        compile: (machine, passes) => Launches.compile(machine, launchables, passes),
      },
    };
  }

  /** A tab's open constants and its kernels' blocks. A side that equals a constant such as `TILE` is set to that, and then follows it. */
  private choiceFor({ file, overrides }: Reflection, { texts, params }: Inputs, { scale, rank }: Trial): Choice[] {
    const text = texts[file === FILES.main ? MAIN : REFERENCE];
    const plain = this.tab(file, text);
    const open = plain.constants.filter(({ name, isOpen }) => isOpen && own(params.overrides, name) === undefined);
    const largest = Math.max(...open.map(({ value }) => value));
    const constants = open.map(({ name, value }): [string, number] => [
      name,
      value === largest ? scale * value : value,
    ]);
    const values = { ...overrides, ...Object.fromEntries(constants) };
    const named = (side: number, axis: number): string | number => {
      const alike = plain.constants.filter(
        ({ name, value }) => soundsLikeBlock(name) && (own(values, name) ?? value) === side,
      );
      return (alike.find(({ name }) => name.toLowerCase().endsWith(`_${'xyz'[axis]}`)) ?? alike[0])?.name ?? side;
    };
    const sides = this.tab(file, text, values).kernels.flatMap(({ name, blocks, axes }) =>
      launchKnobs(file, plain, name)
        .sides.slice(0, axes)
        .map((knob, axis): Choice => [knob, named((blocks.at(rank) ?? blocks[0])[axis], axis)]),
    );
    return [...constants, ...sides.filter(([name]) => own(params.overrides, name) === undefined)];
  }

  /** The constants and blocks that are worth trying, the likeliest first. */
  choicesFor(inputs: Inputs): OverrideGuess[] {
    const { main, reference, texts } = inputs;
    const open = this.tab(main.file, texts[MAIN]).constants.filter(({ isOpen }) => isOpen);
    const choices = new Map<string, OverrideGuess>();
    for (const trial of TRIALS) {
      const values = Object.fromEntries([main, reference].flatMap((tab) => this.choiceFor(tab, inputs, trial)));
      const tile = trial.scale > 1 ? Math.max(0, ...open.map(({ name }) => Number(values[name] ?? 0))) : 0;
      const key = JSON.stringify(values);
      if (!choices.has(key)) choices.set(key, { values, symbolic: [], tile });
    }
    return [...choices.values()];
  }
}
