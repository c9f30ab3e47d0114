import { Refusal, quote } from '../../input/refusal';
import type { Scalar } from '../../wgsl/layout';
import { parseWithDefaults } from '../../wgsl/module';
import { type Binding, type EntryPoint, declaredBindings, entryFunctions, reflect } from '../../wgsl/reflect';
import { KernelError, assemble } from '../../wgsl/source';
import { type BufferPlan, checkGiven, paddingOf, planBuffer } from './buffers';
import { type Names, evaluateCount } from './formula';
import type { Params, Pass } from './params';
import { type Schedule, emptySchedule, lastName, mapUniform, schedule } from './schedule';
import { type SourceData, columnIndex } from './source-data';

const MAX_CHOICES = 12;

export const MAIN = 'main.wgsl';
export const REFERENCE = 'reference.wgsl';

/** What reflection finds in a tab. A tab with a fault has nothing else, and the fault waits for the run. */
export interface Reflection {
  file: string;
  bindings: Binding[];
  kernels: EntryPoint[];
  fault?: KernelError;
}

export interface Inputs {
  params: Params;
  seed: number;
  data?: SourceData;
  main: Reflection;
  reference: Reflection;
}

export interface Problem extends Inputs {
  names: Names;
  buffers: BufferPlan[];
  schedule: Schedule;
  referenceSchedule?: Schedule;
  /** The buffers of the answer. */
  outputs: BufferPlan[];
  operations?: number;
}

/** What the form offers, whether or not its settings make a problem. */
export interface Declarations {
  buffers: { name: string; type: string; padding?: string; length?: number; written: boolean }[];
  uniforms: { path: string; scalar: Scalar; automatic: boolean }[];
  entries: string[];
  referenceEntries: string[];
  headings?: string[];
}

export function reflectTab(file: string, text: string): Reflection {
  try {
    const module = parseWithDefaults(assemble({ [file]: text }));
    const kernels = entryFunctions(module).map(({ name }) => reflect(module, name.ident.originalName));
    return { file, kernels, bindings: declaredBindings(module) };
  } catch (error) {
    if (error instanceof KernelError) return { file, kernels: [], bindings: [], fault: error };
    throw error;
  }
}

/** Where both tabs declare a name, the reference's type holds, so that a kernel cannot change what it is judged on. */
function bindingsOf({ main, reference }: Inputs): Binding[] {
  return [...new Map([...main.bindings, ...reference.bindings].map((binding) => [binding.name, binding])).values()];
}

function isBuffer({ name, access }: Binding, { buffers }: Params): boolean {
  return access !== 'uniform' || (Object.hasOwn(buffers, name) && buffers[name].fill !== undefined);
}

export function writes({ bindings }: Reflection, { swapped }: Schedule, name: string): boolean {
  return swapped.has(name) || bindings.some((binding) => binding.name === name && binding.access === 'read_write');
}

function counters(passes: Pass[]): string[] {
  return passes.flatMap((pass) => [
    ...(pass.counter ? [pass.counter] : []),
    ...('passes' in pass ? counters(pass.passes) : []),
  ]);
}

export function declarationsOf(inputs: Inputs): Declarations {
  const { params, main, reference, data } = inputs;
  const automatic = ['n', 'rows', 'columns', ...counters([...params.passes, ...(params.referencePasses ?? [])])];
  const declarations: Declarations = {
    buffers: [],
    uniforms: [],
    entries: main.kernels.map(({ entry }) => entry),
    referenceEntries: reference.kernels.map(({ entry }) => entry),
    headings: data?.headings,
  };
  for (const binding of bindingsOf(inputs)) {
    const { name, layout } = binding;
    if (!isBuffer(binding, params)) {
      mapUniform(layout, name, (path, scalar) =>
        declarations.uniforms.push({ path, scalar, automatic: automatic.includes(lastName(path)) }),
      );
      continue;
    }
    const plan = planBuffer(binding, { length: 1 }, new Map());
    const { element, sized, length } = plan;
    const scalars = [...new Set(element.map(({ scalar }) => scalar))].join(', ');
    const type = element.length > 1 ? `${element.length} × ${scalars}` : scalars;
    const written = [...main.bindings, ...reference.bindings].some(
      (each) => each.name === name && each.access === 'read_write',
    );
    declarations.buffers.push({ name, type, padding: paddingOf(plan), length: sized ? undefined : length, written });
  }
  return declarations;
}

/** Asks which column a buffer takes, where it names one that the table lacks, as it may after a new file. */
function requireColumns({ buffers }: Params, data: SourceData): void {
  for (const [name, spec] of Object.entries(buffers)) {
    if (spec.fill !== 'input' || spec.column === undefined || columnIndex(data, spec.column) !== undefined) continue;
    const headings = data.headings!.slice(0, MAX_CHOICES);
    const choices = headings.map((column) => ({
      label: column,
      params: { buffers: { ...buffers, [name]: { ...spec, column } } },
    }));
    throw new Refusal(`The input has no column ${quote(String(spec.column))}. Which one fills '${name}'?`, { choices });
  }
}

export function makeProblem(inputs: Inputs): Problem {
  const { params, data, main, reference } = inputs;
  const n = data?.rows ?? params.n;
  const names = new Map(Object.entries({ n, rows: n, columns: data?.columns ?? n }));
  if (main.fault) return { ...inputs, names, buffers: [], outputs: [], schedule: emptySchedule() };
  if (!main.kernels.length) throw new Refusal(`${MAIN} has no entry point. Add a function marked @compute.`);
  if (data?.kind === 'table') requireColumns(params, data);

  const buffers = bindingsOf(inputs)
    .filter((binding) => isBuffer(binding, params))
    .map((binding) =>
      planBuffer(binding, Object.hasOwn(params.buffers, binding.name) ? params.buffers[binding.name] : {}, names, data),
    );
  buffers.forEach(checkGiven);
  const shared = { sizes: new Map(buffers.map(({ name, bytes }) => [name, bytes])), uniforms: params.uniforms, names };
  const own = schedule(params.passes, { ...main, ...shared });
  const referenceSchedule = reference.kernels.length
    ? schedule(params.referencePasses ?? params.passes, { ...reference, ...shared })
    : undefined;
  const outputs = buffers.filter(
    ({ name, spec }) =>
      !spec.scratch &&
      (spec.expected || writes(main, own, name) || (referenceSchedule && writes(reference, referenceSchedule, name))),
  );
  const operations = params.operations ? evaluateCount(params.operations, names, 'the operations') : undefined;
  return { ...inputs, names, buffers, schedule: own, referenceSchedule, outputs, operations };
}
