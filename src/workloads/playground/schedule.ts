import { formatCount } from '../../format/units';
import { Refusal, quote } from '../../input/refusal';
import type { HostValue, Layout, Scalar } from '../../wgsl/layout';
import type { Binding, EntryPoint } from '../../wgsl/reflect';
import { fits } from './buffers';
import { type Names, evaluate, evaluateCount } from './formula';
import type { Dispatch, Params, Pass } from './params';

const MAX_STEPS = 100_000;

/** For a name that a swap has moved, the buffer that now goes by it. */
export type Renaming = ReadonlyMap<string, string>;

export interface ScheduledDispatch {
  kernel: EntryPoint;
  grid: [number, number, number];
  uniforms: Record<string, HostValue>;
  renaming: Renaming;
}

/** Passes with their loops written out. */
export interface Schedule {
  steps: ScheduledDispatch[];
  /** As it stands after the last step. */
  renaming: Renaming;
  swapped: Set<string>;
}

/** Builds a uniform's value scalar by scalar. A scalar's path is `scale`, `settings.scale` or `tint.0`. */
export function mapUniform(layout: Layout, path: string, valueAt: (path: string, scalar: Scalar) => number): HostValue {
  if (layout.kind === 'scalar') return valueAt(path, layout.scalar);
  if (layout.kind === 'array') {
    return Array.from({ length: layout.count ?? 0 }, (_, k) => mapUniform(layout.element, `${path}.${k}`, valueAt));
  }
  return Object.fromEntries(
    layout.members.map((each) => [each.name, mapUniform(each.layout, `${path}.${each.name}`, valueAt)]),
  );
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

/** A uniform that has no setting takes the value of its own name, such as `n` or a counter, or else 0. */
function uniformValue({ name, layout }: Binding, settings: Params['uniforms'], names: Names): HostValue {
  return mapUniform(layout, name, (path, scalar) => {
    const setting = Object.hasOwn(settings, path) ? settings[path] : (names.get(lastName(path)) ?? 0);
    const value = typeof setting === 'object' ? setting.value : evaluate(setting, names, `the uniform '${path}'`);
    if (!fits(value, scalar)) throw new Refusal(`The uniform '${path}' is ${value}, which ${scalar} cannot hold.`);
    return value;
  });
}

function gridOf(
  { entry, workgroups, invocations }: Dispatch,
  kernel: EntryPoint,
  names: Names,
): ScheduledDispatch['grid'] {
  if (workgroups && invocations) throw new Refusal(`Give '${entry}' workgroups or invocations, not both.`);
  const counts = [workgroups ?? invocations ?? 'n']
    .flat()
    .map((side) => evaluateCount(side, names, `the size of '${entry}'`));
  return kernel.workgroupSize.map((side, axis) =>
    Math.ceil((counts[axis] ?? 1) / (workgroups ? 1 : side)),
  ) as ScheduledDispatch['grid'];
}

export interface ScheduleContext {
  file: string;
  kernels: EntryPoint[];
  /** The bytes of each buffer. A uniform that is among them is bound as a buffer. */
  sizes: ReadonlyMap<string, number>;
  uniforms: Params['uniforms'];
  names: Names;
}

export function emptySchedule(): Schedule {
  return { steps: [], renaming: new Map(), swapped: new Set() };
}

export function schedule(passes: Pass[], { file, kernels, sizes, uniforms, names }: ScheduleContext): Schedule {
  const result = emptySchedule();
  let turns = 0;

  const dispatch = (pass: Dispatch, scope: Names): void => {
    const kernel = kernels.find(({ entry }) => entry === pass.entry);
    if (!kernel) {
      const known = kernels.map(({ entry }) => entry).join(', ');
      throw new Refusal(`A pass runs ${quote(pass.entry)}, and ${file} has no such entry point. It has ${known}.`);
    }
    const plain = kernel.bindings.filter(({ name }) => !sizes.has(name));
    result.steps.push({
      kernel,
      grid: gridOf(pass, kernel, scope),
      uniforms: Object.fromEntries(plain.map((binding) => [binding.name, uniformValue(binding, uniforms, scope)])),
      renaming: result.renaming,
    });
  };
  const swap = ([a, b]: [string, string]): void => {
    const missing = [a, b].find((name) => !sizes.has(name));
    if (missing !== undefined) throw new Refusal(`A pass swaps ${quote(missing)}, and there is no such buffer.`);
    if (sizes.get(a) !== sizes.get(b)) throw new Refusal(`'${a}' and '${b}' are swapped, so they need the same size.`);
    const { renaming } = result;
    result.renaming = new Map(renaming).set(a, renaming.get(b) ?? b).set(b, renaming.get(a) ?? a);
  };
  const run = (pass: Pass, outer: Names): void => {
    const repeat = evaluateCount(pass.repeat ?? 1, outer, 'the repeats of a pass');
    for (const name of pass.swap ?? []) result.swapped.add(name);
    for (let turn = 0; turn < repeat; turn++) {
      if (++turns > MAX_STEPS) throw new Refusal(`The passes repeat more than ${formatCount(MAX_STEPS)} times.`);
      const scope = pass.counter ? new Map(outer).set(pass.counter, turn) : outer;
      if ('passes' in pass) for (const inner of pass.passes) run(inner, scope);
      else dispatch(pass, scope);
      if (pass.swap) swap(pass.swap);
    }
  };

  for (const pass of passes.length ? passes : kernels.map(({ entry }) => ({ entry }))) run(pass, names);
  return result;
}

export function invocationsOf({ steps }: Schedule): number {
  return steps.reduce((sum, { kernel, grid: [x, y, z] }) => sum + kernel.lanes * x * y * z, 0);
}

/** The entry points that are dispatched, but never with an invocation. */
export function idleEntries({ steps }: Schedule): string[] {
  const busy = new Set(steps.filter(({ grid }) => !grid.includes(0)).map(({ kernel }) => kernel.entry));
  return [...new Set(steps.map(({ kernel }) => kernel.entry))].filter((entry) => !busy.has(entry));
}
