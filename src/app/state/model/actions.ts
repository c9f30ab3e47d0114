import { shallow } from 'zustand/shallow';
import type { Hazard, ModelShape } from '../../../agpu/report';
import { type Moment, windowAround } from '../../../agpu/trace';
import type { TraceRequest } from '../../../lab/inspect/debug';
import type { Probe } from '../../../wgsl/edits/probes';
import type { Place } from '../../../wgsl/source';
import type { GpuChoice } from '../../worker/protocol';
import { showPlace, showResults } from '../layout';
import { useWorkbench } from '../workbench';
import { inWorker } from '../worker-client';
import { type ModelState, useModel } from './store';

let requests = 0;

/** Has the worker do something on the model. A later request overtakes it. */
async function ask(
  busy: string,
  work: (asked: Pick<NonNullable<ModelState['counted']>, 'experiment' | 'shape'>) => Promise<Partial<ModelState>>,
): Promise<boolean> {
  const request = ++requests;
  useModel.setState({ busy, error: undefined });
  const asked = { experiment: useWorkbench.getState().experiment, shape: useModel.getState().shape };
  const changes = await work(asked).catch(({ message }: Error): Partial<ModelState> => ({
    error: message || undefined,
  }));
  if (request === requests) useModel.setState({ ...changes, busy: undefined });
  return request === requests && !('error' in changes);
}

/** The line whose lanes the Model tab shows. */
export function chooseLine(line?: Place): void {
  useModel.setState({ line });
}

export function chooseLane(lane: number): void {
  useModel.setState({ lane });
}

export function cancel(): void {
  requests++;
  useModel.setState({ busy: undefined });
  inWorker((api) => api.stopModel()).catch(() => undefined);
}

export function count(shape: ModelShape): void {
  if (!shallow(shape, useModel.getState().shape)) useModel.setState({ shape });
  void ask('Counting…', async (asked) => ({
    counted: { ...asked, findings: await inWorker((api, toMessage) => api.count(toMessage(asked.experiment), shape)) },
  }));
}

export function estimateWithoutRunning(choice: GpuChoice): void {
  useModel.setState({ estimated: undefined });
  void ask('Estimating…', async (asked) => ({
    estimated: {
      ...asked,
      ...(await inWorker((api, toMessage) => api.estimate(toMessage(asked.experiment), asked.shape, choice))),
    },
  }));
}

/** The editor shows the file that the step is in, and keeps the keyboard where it is. */
function showStep(): void {
  const { traced, step } = useModel.getState();
  const file = traced?.trace.steps[step - traced.trace.from]?.place.file;
  if (file && file !== useWorkbench.getState().place?.file) showPlace({ file, line: 0 });
}

export async function trace(
  request: TraceRequest,
  { step, lane }: Pick<Moment, 'step' | 'lane'> = { step: 0, lane: 0 },
): Promise<boolean> {
  const { probes } = useModel.getState();
  const done = await ask('Recording…', async (asked) => {
    const traced = await inWorker((api, toMessage) =>
      api.trace(toMessage(asked.experiment), asked.shape, { ...request, probes }),
    );
    return { traced: { ...asked, ...traced, request, probes }, step, lane };
  });
  showStep();
  return done;
}

export function goTo(moment: Moment, size = useModel.getState().traced?.request.size): Promise<boolean> {
  return trace(
    { dispatch: moment.dispatch, workgroup: moment.workgroup, from: windowAround(moment.step), size },
    moment,
  );
}

/** Moves within the traced workgroup, and records more of it where it has to. */
export function stepTo(step: number): void {
  const { traced, lane } = useModel.getState();
  const { from, steps, dispatch, workgroup } = traced!.trace;
  if (step < from || step >= from + steps.length) return void goTo({ dispatch, workgroup, step, lane });
  useModel.setState({ step });
  showStep();
}

/** Records again with these probes. A new one that does not compile is not kept. */
export async function setProbes(probes: Probe[]): Promise<boolean> {
  const state = useModel.getState();
  useModel.setState({ probes });
  const done = await (state.traced?.experiment === useWorkbench.getState().experiment
    ? trace(state.traced.request, state)
    : trace({}));
  if (probes.length <= state.probes.length) return done;
  const fault = done ? useModel.getState().traced!.probeFaults[probes.length - 1] : undefined;
  if (fault) useModel.setState({ error: fault });
  if (!done || fault) useModel.setState({ probes: state.probes });
  return done && !fault;
}

export async function debugFailure(hazard?: Hazard): Promise<void> {
  showResults('stepper');
  useModel.setState({ traced: undefined, diagnosis: undefined });
  const answered = await ask('Looking for the failure…', async (asked) => ({
    diagnosis: {
      ...asked,
      ...(await inWorker((api, toMessage) => api.diagnose(toMessage(asked.experiment), asked.shape, hazard))),
    },
  }));
  const { reproduced, moment, size } = useModel.getState().diagnosis ?? {};
  if (answered && reproduced) await (moment ? goTo(moment, size) : trace({ size }));
}
