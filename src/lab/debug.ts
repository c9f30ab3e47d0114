import { BudgetError } from '../agpu/errors';
import { nameInvocation } from '../agpu/execute/core';
import type { ModelOptions } from '../agpu/model-machine';
import { PROBE } from '../agpu/observer';
import type { Hazard } from '../agpu/report';
import { type Moment, type Probe, type Trace } from '../agpu/trace';
import { type TraceOptions, Tracer } from '../agpu/tracer';
import { EndlessLoopError } from '../gpu/loop-watch';
import { Refusal } from '../input/refusal';
import { parseModule } from '../wgsl/module';
import { walk } from '../wgsl/tree';
import { assemble, placeOfOffset } from '../wgsl/source';
import { mismatchesOf } from '../workloads/check';
import type { Control } from './control';
import { type Inspection, inspect, miniature } from './inspection';
import { shrink, smallSize } from './model-run';
import type { Plan, Tab } from './plan';

/** The search for a failing size goes this far beyond the size that the model usually looks at. */
const SEARCH_REACH = 64;

export interface TraceRequest extends Omit<TraceOptions, 'watch'> {
  /** By default, the size at which the model inspects a run. */
  size?: number;
}

export interface Traced {
  trace: Trace;
  modelSize?: string;
}

/** Puts each probe before the statement that starts on its line, and leaves every line where it is. */
function withProbes(tab: Tab, probes: Probe[]): Tab {
  if (!probes.some(({ place }) => place.file === tab.file)) return tab;
  const source = assemble({ [tab.file]: tab.text });
  const columns = new Map<number, number>();
  for (const declaration of parseModule(source).declarations) {
    walk(declaration, (node) => {
      for (const { start } of node.kind === 'block' ? node.body : []) {
        const { line, column = 1 } = placeOfOffset(source, start);
        columns.set(line, Math.min(column - 1, columns.get(line) ?? Infinity));
      }
    });
  }
  const lines = tab.text.split(/\r\n|[\r\n]/);
  probes.forEach(({ place, kind, expression }, index) => {
    if (place.file !== tab.file) return;
    const column = columns.get(place.line);
    if (column === undefined) throw new Refusal(`No statement starts on line ${place.line} of ${place.file}.`);
    const probe = `let ${PROBE}${index}${kind === 'assert' ? ': bool' : ''} = (${expression.replace(/\s+/g, ' ')}); `;
    lines[place.line - 1] = lines[place.line - 1].slice(0, column) + probe + lines[place.line - 1].slice(column);
  });
  return { ...tab, text: lines.join('\n') };
}

async function observe(
  plan: Plan,
  control: Control,
  model: ModelOptions,
  request: TraceOptions & TraceRequest,
): Promise<{ tracer: Tracer; modelSize?: string }> {
  const [small, options] =
    request.size === undefined ? miniature(plan, model) : [shrink(plan, model, request.size), model];
  const tabs = small.tabs.map((tab) => withProbes(tab, request.probes ?? []));
  const tracer = new Tracer(request);
  const { error } = await inspect({ ...small, tabs }, control, { ...options, observer: tracer });
  if (error && !(error instanceof EndlessLoopError) && !tracer.trace.steps.length) throw error;
  return { tracer, modelSize: small.modelSize };
}

/** Runs a plan's miniature on the model, and records one of its workgroups. */
export async function traceWorkgroup(
  plan: Plan,
  control: Control,
  model: ModelOptions,
  request: TraceRequest,
): Promise<Traced> {
  const { tracer, modelSize } = await observe(plan, control, model, request);
  return { trace: tracer.trace, modelSize };
}

export interface Diagnosis {
  message: string;
  /** The smallest size found to fail, where one was, and the moment to look at. */
  size?: number;
  moment?: Moment;
}

/** Tries sizes upwards, the awkward ones first, and then bisects below the first that fails. */
async function smallestFailure(
  plan: Plan,
  fails: (size: number) => Promise<Inspection | undefined>,
): Promise<{ size: number; inspection: Inspection } | undefined> {
  const { least } = plan.workload.small;
  const usual = smallSize(plan);
  const sizes = new Set([least, least + 1, least + 2, usual]);
  for (let power = 4; power <= usual * SEARCH_REACH; power *= 2)
    for (const size of [power - 1, power, power + 1]) sizes.add(size);
  let passing = least - 1;
  for (let size of [...sizes].filter((each) => each >= least).sort((a, b) => a - b)) {
    let inspection = await fails(size);
    if (inspection?.error instanceof BudgetError && !inspection.hazards.length) return undefined;
    while (inspection && size - passing > 1) {
      const middle = (size + passing) >> 1;
      const smaller = await fails(middle);
      if (smaller) [size, inspection] = [middle, smaller];
      else passing = middle;
    }
    if (inspection) return { size, inspection };
    if (!shrink(plan, {}, size).modelSize) return undefined;
    passing = size;
  }
  return undefined;
}

/** Finds the smallest size at which a run fails in the same way: with a hazard of this kind, or else with a wrong answer. */
export async function diagnose(
  plan: Plan,
  control: Control,
  model: ModelOptions,
  kind?: Hazard['kind'],
): Promise<Diagnosis> {
  const found = await smallestFailure(plan, async (size) => {
    const inspection = await inspect(shrink(plan, model, size), control, model);
    const { hazards, check, error } = inspection;
    if (error && !(error instanceof EndlessLoopError || error instanceof BudgetError || hazards.length)) throw error;
    const failed = kind ? hazards.some((hazard) => hazard.kind === kind) : check?.kind === 'failed';
    return failed || error instanceof BudgetError ? inspection : undefined;
  });
  if (!found)
    return {
      message: 'The model does not fail at any size that it can run. The fault may need a large size, or a real GPU.',
    };

  const { size, inspection } = found;
  const opening = inspection.modelSize
    ? `The smallest failing size found is ${inspection.modelSize}.`
    : 'It fails at its own size.';
  const [hazard] = kind ? inspection.hazards : [];
  const mismatch = hazard ? undefined : mismatchesOf(inspection.check)[0];
  const { tracer } = await observe(plan, control, model, { size, watch: mismatch?.location });
  const { trouble, lastWrite } = tracer;
  if (hazard) {
    const moment = trouble && { ...trouble, lane: hazard.invocations.at(-1)?.lane ?? 0 };
    return { size, moment, message: `${opening} ${hazard.message}` };
  }
  if (!mismatch)
    return { size, message: `${opening} ${inspection.check?.kind === 'failed' ? inspection.check.message : ''}` };
  const wrong = `${opening} It gives ${mismatch.actual} for ${mismatch.at}, and ${mismatch.expected} is right.`;
  if (!lastWrite) return { size, message: mismatch.location ? `${wrong} No invocation wrote it.` : wrong };
  const { place, ...moment } = lastWrite;
  return {
    size,
    moment,
    message: `${wrong} It was last written by ${nameInvocation(moment)}, at line ${place.line} of ${place.file}.`,
  };
}
