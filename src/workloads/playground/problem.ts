import { Refusal, quote } from '../../input/refusal';
import type { Binding } from '../../wgsl/reflect';
import { type BufferPlan, planBuffer } from './buffer-plan';
import { type Formula, type Names, evaluateCount } from './formula';
import { NameResolver, own } from './names';
import type { Params, Pass } from './params';
import { dispatchesIn, passesOrAll } from './passes';
import { type Schedule, makeSchedule } from './schedule';
import { type SourceData, columnIndex } from './source-data';
import { type Knob, MAIN, REFERENCE, type Reflection, knobsOf, reflectTab } from './tab';

const MAX_CHOICES = 12;

/** What the user gave. */
export interface Given {
  params: Params;
  seed: number;
  data?: SourceData;
  /** The text of both tabs. */
  texts: Record<string, string>;
}

/** That with its names worked out, and its tabs reflected with their overrides. */
export interface Inputs extends Given {
  names: Names;
  knobs: Knob[];
  main: Reflection;
  reference: Reflection;
}

export interface Problem extends Inputs {
  buffers: BufferPlan[];
  schedule: Schedule;
  referenceSchedule?: Schedule;
  /** The buffers of the answer. */
  outputs: BufferPlan[];
  operations?: number;
}

export function resolveInputs(given: Given): Inputs {
  const { params, data, texts } = given;
  const usual = new Map<string, Formula>([
    ['n', data?.rows ?? params.n],
    ['rows', 'n'],
    ['columns', data?.columns ?? 'n'],
  ]);
  const tabKnobs = [MAIN, REFERENCE].map((file) => knobsOf(file, texts[file]));
  const knobs = tabKnobs.flat().filter((knob, k, all) => all.findIndex(({ name }) => name === knob.name) === k);
  const resolver = new NameResolver(params, usual, knobs);
  const [main, reference] = [MAIN, REFERENCE].map((file, k) =>
    reflectTab(file, texts[file], resolver.overridesFor(tabKnobs[k])),
  );
  return { ...given, names: resolver.all(), knobs, main, reference };
}

function passesOf({ params, reference }: Inputs, tab: Reflection): Pass[] {
  const passes = (tab === reference && params.referencePasses) || params.passes;
  return tab.kernels.length
    ? passesOrAll(
        passes,
        tab.kernels.map(({ entry }) => entry),
      )
    : [];
}

/** A tab's buffers. A name that every pass binds to another buffer is none, and lends its type to those that are not declared. */
function tabBindings(tab: Reflection, passes: Pass[]): Binding[] {
  const dispatches = dispatchesIn(passes);
  return tab.bindings.flatMap((binding) => {
    const users = dispatches.filter(({ entry }) =>
      tab.kernels.some((kernel) => kernel.entry === entry && kernel.bindings.some(({ name }) => name === binding.name)),
    );
    const names = users.map(({ bind }) => own(bind, binding.name) ?? binding.name);
    return users.length ? [...new Set(names)].map((name) => ({ ...binding, name })) : [binding];
  });
}

/**
 * Each name once, and `read_write` if it is so anywhere. Where both tabs declare a name, the reference's type holds,
 * so that a kernel cannot change what it is judged on.
 */
export function bindingsOf(inputs: Inputs): Binding[] {
  const { main, reference } = inputs;
  const all = [main, reference].flatMap((tab) => tabBindings(tab, passesOf(inputs, tab)));
  const declared = new Map([...main.bindings, ...reference.bindings].map((binding) => [binding.name, binding]));
  return Array.from(new Map(all.map((binding) => [binding.name, binding])), ([name, binding]) => {
    const isWritten = all.some((each) => each.name === name && each.access === 'read_write');
    return { ...(declared.get(name) ?? binding), ...(isWritten && { access: 'read_write' }) };
  });
}

export function isBuffer({ name, access }: Binding, { buffers }: Params): boolean {
  return access !== 'uniform' || own(buffers, name)?.fill !== undefined;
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
  const { params, data, main, reference, names } = inputs;
  const { uniforms } = params;
  if (main.fault) {
    const schedule = makeSchedule({ passes: [], tab: main, bytes: new Map(), uniforms, names });
    return { ...inputs, buffers: [], outputs: [], schedule };
  }
  if (!main.kernels.length) throw new Refusal(`${MAIN} has no entry point. Add a function marked @compute.`);
  if (data?.kind === 'table') requireColumns(params, data);

  const buffers = bindingsOf(inputs)
    .filter((binding) => isBuffer(binding, params))
    .map((binding) => planBuffer(binding, own(params.buffers, binding.name) ?? {}, names, data));
  const bytes = new Map(buffers.map((plan) => [plan.name, plan.bytes]));
  const scheduleOf = (tab: Reflection): Schedule =>
    makeSchedule({ passes: passesOf(inputs, tab), tab, bytes, uniforms, names });
  const schedule = scheduleOf(main);
  const referenceSchedule = reference.kernels.length ? scheduleOf(reference) : undefined;
  const outputs = buffers.filter(
    ({ name, spec }) =>
      !spec.scratch && (spec.expected || schedule.written.has(name) || referenceSchedule?.written.has(name)),
  );
  const operations = params.operations ? evaluateCount(params.operations, names, 'the operations') : undefined;
  return { ...inputs, buffers, schedule, referenceSchedule, outputs, operations };
}
