import { type Remote, expose, releaseProxy } from 'comlink';
import { Refusal } from '../../input/refusal';
import { type BenchmarkRow, benchmarkCases, runCase } from '../../lab/benchmark/benchmark';
import { Control } from '../../lab/host/control';
import { type Experiment, findEntry, findPreset, fromPreset } from '../../lab/experiment/experiment';
import { fieldsOf } from '../../lab/experiment/fields';
import { diagnosticsOf } from '../../lab/inspect/model-session';
import { type Peaks, peaksOf } from '../../lab/timing/peaks';
import { type Tab, sourceOf } from '../../lab/experiment/plan';
import { type Result, type Revision, resultOfError, succeeded } from '../../lab/verdict/result';
import { Run } from '../../lab/run/run';
import type { Diagnostic } from '../../wgsl/source';
import { loadWorkload } from '../../workloads/registry';
import { exerciseApi } from './exercise-api';
import { modelApi } from './model-api';
import { exportAllDrafts, exportDraft } from './backup';
import { importDrafts } from './import-drafts';
import { currentDevice, currentMachine, planOf } from './context';
import { parcel } from './parcel';
import type { Command, Description, ExperimentMessage, Listener, Outline } from './protocol';
import { Relay } from './relay';

/** The run that the user sees. It stays after its end, so that the view can make it go on. */
let current: { run?: Run; relay: Relay; listener: Remote<Listener>; early: ((run: Run) => void)[] } | undefined;
let reviewing: Control | undefined;

/** Commands may arrive while the input is still being read. */
function withRun(act: (run: Run) => void): void {
  if (current?.run) act(current.run);
  else current?.early.push(act);
}

/** A message may arrive just after the program's last look at its inbox. The run then goes on by itself. */
async function toTheEnd(run: Run, running: Promise<Result>): Promise<Result> {
  const result = await running;
  return succeeded(result) && run.control.unread ? toTheEnd(run, run.resume()) : parcel(result);
}

async function diagnose(tabs: Tab[], alone?: string): Promise<Diagnostic[]> {
  return diagnosticsOf(sourceOf(tabs, alone), await currentDevice());
}

const api = {
  ...modelApi,
  ...exerciseApi,
  exportDraft,
  exportAllDrafts,
  importDrafts,

  /** Holds a lock for as long as the worker lives, so that the page hears of its end. */
  holdLock(name: string): Promise<void> {
    return new Promise((held) => void navigator.locks.request(name, () => (held(), new Promise(() => undefined))));
  },

  async outline(id: string): Promise<Outline> {
    const workload = await loadWorkload(findEntry(id));
    const { input, attachments, kernels, unit, charts } = workload;
    const presets = workload.presets.map((preset) => ({ id: preset.id, title: preset.title, kernels: preset.kernels }));
    const variants = workload.variants.map(({ id: step, title, summary, files, opens }) => ({
      id: step,
      title,
      summary,
      files,
      opens,
    }));
    return { input, attachments, kernels, unit, charts, presets, variants, fields: fieldsOf(workload) };
  },

  /**
   * A preset, or the first one. `scaled` says that it was made smaller for a slow machine.
   * With `paramsOnInput` it runs on the input of the experiment whose parameters are `before`.
   */
  async preset(
    id: string,
    presetId?: string,
    before: Experiment['params'] = {},
  ): Promise<{ experiment: Experiment; chosen: string; scaled: boolean; paramsOnInput?: Experiment['params'] }> {
    const workload = await loadWorkload(findEntry(id));
    const preset = presetId ? findPreset(workload.presets, presetId) : workload.presets[0];
    const { kind } = await currentMachine();
    const [slow, model] = [kind !== 'gpu', kind === 'model'];
    const experiment = await fromPreset(id, preset, { slow, model });
    return {
      experiment,
      chosen: preset.id,
      scaled: (slow && preset.slow !== undefined) || (model && preset.model !== undefined),
      paramsOnInput: workload.keepInput?.(experiment.params!, before),
    };
  },

  async describe(message: ExperimentMessage): Promise<Description> {
    try {
      const { experiment, workload, problem, variant, tabs, notes, reading } = await planOf(message);
      const machine = await currentMachine();
      const described = workload.describe(problem);
      const unavailable = Object.fromEntries(
        workload.variants.map((each) => [each.id, each.unavailable?.(machine, problem)]),
      );
      const { params, seed } = experiment;
      return {
        resolved: {
          ...described,
          notes: [...notes, ...(described.notes ?? [])],
          params,
          seed,
          variant: variant.id,
          tabs,
          unavailable,
          machine,
          reading,
        },
      };
    } catch (error) {
      return { refusal: { message: (error as Error).message, ...(error instanceof Refusal ? error.details : {}) } };
    }
  },

  /** The compiler's remarks on the tabs as they stand. */
  async validate(tabs: Tab[]): Promise<Diagnostic[]> {
    const alone = tabs.filter((tab) => tab.alone && tab.original !== undefined).map(({ file }) => file);
    return (await Promise.all([undefined, ...alone].map((file) => diagnose(tabs, file)))).flat();
  },

  /** With `patient`, the model also takes on a problem that will keep it busy for minutes. */
  async run(message: ExperimentMessage, listener: Listener, patient = false): Promise<Result> {
    api.release();
    const mine = { relay: new Relay(listener), listener: listener as Remote<Listener>, early: [] } as NonNullable<
      typeof current
    >;
    current = mine;
    try {
      const plan = await planOf(message, { retry: true });
      void listener({ type: 'machine', machine: await currentMachine() });
      const { onEvent, screen } = mine.relay;
      const run = new Run(plan.experiment, {
        device: await currentDevice(),
        longRun: patient ? undefined : 'refuse',
        timing: 'compare',
        onEvent,
        screen,
      });
      mine.run = run;
      for (const act of mine.early) act(run);
      return await toTheEnd(run, run.start(plan)).finally(() => mine.relay.flush());
    } catch (error) {
      return resultOfError(error);
    }
  },

  resume(): Promise<Result> {
    reviewing?.stop();
    const run = current!.run!;
    return toTheEnd(run, run.resume()).finally(() => current?.relay.flush());
  },

  command(command: Command): void {
    withRun((run) => run.control[command]());
  },

  send(message: unknown): void {
    withRun((run) => run.control.send(message));
  },

  /** Frees the last run's buffers. */
  release(): void {
    reviewing?.stop();
    modelApi.stopModel();
    current?.run?.dispose();
    current?.listener[releaseProxy]();
    current = undefined;
  },

  /** The last run's verdict after the model's next look at it. Nothing once there is no more to see, or another run has come. */
  async review(): Promise<Revision | undefined> {
    reviewing = new Control();
    const result = await current?.run?.reviewFurther(reviewing).catch(() => undefined);
    if (!result) return undefined;
    const { answer: _answer, ...revision } = result;
    return revision;
  },

  /** This GPU's measured ceilings. Nothing on the model. */
  async peaks(): Promise<Peaks | undefined> {
    const device = await currentDevice();
    return device && peaksOf(device);
  },

  async benchNames(): Promise<string[]> {
    return (await benchmarkCases()).map((each) => each.case);
  },

  async bench(name: string, small: boolean): Promise<BenchmarkRow> {
    api.release();
    const each = (await benchmarkCases()).find((candidate) => candidate.case === name)!;
    return runCase(each, (await currentDevice())!, small);
  },
};

export type LabApi = typeof api;
expose(api);
