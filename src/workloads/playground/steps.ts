import type { Sampler, Triple } from '../../gpu/machine';
import { Refusal, quote } from '../../input/refusal';
import type { HostValue } from '../../wgsl/layout';
import type { EntryPoint } from '../../wgsl/reflect';
import { type BufferShape, endsInPartOfVector } from './buffers';
import { type Names, evaluate, evaluateCount } from '../../input/formula';
import { own } from './names';
import type { Dispatch, Params, Pass, Repetition } from './params';
import { dispatchesIn, isTransfer, swapsOf } from './passes';
import type { Reflection } from './tab';
import { uniformValue } from './uniforms';

/** For a loop that has `until` and no `repeat`. */
const DEFAULT_MAX_TURNS = 100_000;
/** A sample looks no further into a loop for an entry point that has not run yet. */
const SAMPLED_TURNS = 1000;

export interface DispatchStep {
  kind: 'dispatch';
  kernel: EntryPoint;
  /** Workgroups, or the buffer that counts them. */
  grid: Triple | string;
  /** The values of its uniforms and samplers. */
  uniforms: Record<string, HostValue | Sampler>;
  bind?: Record<string, string>;
  /** For the kernel's names that reach into a buffer's padding: the bytes to bind. */
  padded: Record<string, number>;
}

/** One command of a program. Buffers go by their names, which a swap exchanges. */
export type Step =
  | DispatchStep
  | { kind: 'clear' | 'clear-flag'; buffer: string }
  | { kind: 'copy' | 'swap'; buffers: [string, string] }
  /** The generator is to be told whether the buffer's first word is set. */
  | { kind: 'test'; buffer: string; turns: number; isLast: boolean };

/** A tab's passes, with all that their formulas need. */
export interface PassProgram {
  passes: Pass[];
  tab: Reflection;
  /** A uniform that is among these is bound as a buffer. */
  buffers: ReadonlyMap<string, BufferShape>;
  params: Pick<Params, 'uniforms' | 'buffers'>;
  names: Names;
  /** For a sample: only this many dispatches run, and after them the first of each entry point. */
  sampledDispatches?: number;
}

export function kernelOf({ entry }: Dispatch, { file, kernels }: Reflection): EntryPoint {
  const kernel = kernels.find((each) => each.entry === entry);
  if (kernel) return kernel;
  const known = kernels.map((each) => each.entry).join(', ');
  throw new Refusal(`A pass runs ${quote(entry)}, and ${file} has no such entry point. It has ${known}.`);
}

function gridOf(pass: Dispatch, kernel: EntryPoint, names: Names): DispatchStep['grid'] {
  const { entry, workgroups, invocations, indirect } = pass;
  if (workgroups && invocations) throw new Refusal(`Give '${entry}' workgroups or invocations, not both.`);
  if (indirect !== undefined) {
    if (workgroups ?? invocations) throw new Refusal(`'${entry}' is indirect, so it takes no size of its own.`);
    return indirect;
  }
  const counts = [workgroups ?? invocations ?? 'n']
    .flat()
    .map((side) => evaluateCount(side, names, `the size of '${entry}'`));
  return kernel.workgroupSize.map((side, axis) => Math.ceil((counts[axis] ?? 1) / (workgroups ? 1 : side))) as Triple;
}

export function dispatchStep(pass: Dispatch, { tab, buffers, params }: PassProgram, names: Names): DispatchStep {
  const kernel = kernelOf(pass, tab);
  const plain = kernel.bindings.filter(({ name }) => !buffers.has(own(pass.bind, name) ?? name));
  const samplers = kernel.samplers.map(({ name, mayFilter }) => {
    const { filter = mayFilter ? 'linear' : 'nearest', address = 'clamp-to-edge' } = own(params.buffers, name) ?? {};
    return [name, { filter, address }];
  });
  const uniforms = plain.map((binding) => [binding.name, uniformValue(binding, params.uniforms, names)]);
  const values = Object.fromEntries([...uniforms, ...samplers]);
  const padded = kernel.bindings.flatMap((binding) => {
    const shape = buffers.get(own(pass.bind, binding.name) ?? binding.name);
    return shape?.paddedBytes && endsInPartOfVector(binding, shape) ? [[binding.name, shape.paddedBytes]] : [];
  });
  const grid = gridOf(pass, kernel, names);
  return { kind: 'dispatch', kernel, grid, uniforms: values, bind: pass.bind, padded: Object.fromEntries(padded) };
}

export function repeatsOf({ repeat, until }: Repetition, names: Names): number {
  return evaluateCount(repeat ?? (until === undefined ? 1 : DEFAULT_MAX_TURNS), names, 'the repeats of a pass');
}

/** The names within one turn of a pass. */
export function scopeOf({ counter, sizes }: Repetition, outer: Names, turn: number): Names {
  if (!counter && !sizes) return outer;
  const scope = new Map(outer);
  if (counter) scope.set(counter, turn);
  for (const [name, formula] of Object.entries(sizes ?? {}))
    scope.set(name, evaluate(formula, scope, `the size '${name}'`));
  return scope;
}

/** A program's steps, each worked out when it is asked for. */
export function* stepsOf(program: PassProgram): Generator<Step, void, boolean> {
  const { sampledDispatches = Infinity } = program;
  const seen = new Set<string>();
  let dispatches = 0;
  const isWanted = ({ entry }: Dispatch): boolean => dispatches < sampledDispatches || !seen.has(entry);

  function* walk(pass: Pass, outer: Names): Generator<Step, void, boolean> {
    if (isTransfer(pass))
      return void (yield 'clear' in pass
        ? { kind: 'clear', buffer: pass.clear }
        : { kind: 'copy', buffers: pass.copy });
    const repeats = repeatsOf(pass, outer);
    for (let turn = 0; turn < repeats; turn++) {
      if (dispatches >= sampledDispatches && (turn >= SAMPLED_TURNS || !dispatchesIn([pass]).some(isWanted))) return;
      const scope = scopeOf(pass, outer, turn);
      if (pass.until !== undefined) yield { kind: 'clear-flag', buffer: pass.until };
      if ('passes' in pass) for (const inner of pass.passes) yield* walk(inner, scope);
      else {
        seen.add(pass.entry);
        dispatches++;
        yield dispatchStep(pass, program, scope);
      }
      const goesOn =
        pass.until === undefined ||
        (yield { kind: 'test', buffer: pass.until, turns: turn + 1, isLast: turn + 1 === repeats });
      for (const buffers of swapsOf(pass)) yield { kind: 'swap', buffers };
      if (!goesOn) return;
    }
  }
  for (const pass of program.passes) yield* walk(pass, program.names);
}
