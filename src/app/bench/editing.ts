import { type Experiment, sameProblem } from '../../lab/experiment';
import { showFrame } from '../../ui/Presented';
import type { Change } from '../../ui/view';
import { setWorkerMachine } from '../shell/machine';
import { notify, notifyError } from '../shell/notify';
import { Keeper } from '../storage/keeper';
import { lab } from '../worker/client';
import type { Outline } from '../worker/protocol';
import { type BenchState, isHandout, originalOf, textOf, useBench } from './store';

const TYPING_PAUSE_MS = 200;
let describing: Promise<void> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Has the worker read the experiment and compile its tabs, again and again until it has seen the latest. */
export function refresh(): Promise<void> {
  clearTimeout(timer);
  const work = async (): Promise<void> => {
    let seen: Experiment;
    do {
      const { experiment, keeper } = useBench.getState();
      seen = experiment;
      const description = await lab((api, light) => api.describe(light(experiment)));
      if (keeper !== useBench.getState().keeper) continue;
      if ('sheet' in description) setWorkerMachine(description.sheet.machine);
      if ('sheet' in description) useBench.setState({ sheet: description.sheet, refusal: undefined });
      else useBench.setState({ refusal: { message: description.refusal, picture: description.picture } });
      const state = useBench.getState();
      const tabs = (state.sheet?.tabs ?? []).map((tab) =>
        tab.original === undefined ? tab : { ...tab, text: textOf(state, tab.file) },
      );
      const diagnostics = tabs.length ? await lab((api) => api.validate(tabs)) : [];
      if (state.experiment === useBench.getState().experiment) useBench.setState({ diagnostics });
    } while (seen !== useBench.getState().experiment);
  };
  return (describing ??= work()
    .catch(notifyError)
    .finally(() => (describing = undefined)));
}

/** During an exercise the ladder has one step, and the starter is the original that Reset and diffs go back to. */
function withoutLadder(outline: Outline, { variant, kernels, exercise }: Experiment): Outline {
  const variants = outline.variants.filter(({ id }) => id === (variant ?? id));
  const [opens] = Object.keys(exercise!.starter);
  return {
    ...outline,
    variants: variants.map((step) => ({ ...step, opens })),
    kernels: { ...outline.kernels, ...(opens ? kernels : {}), ...exercise!.starter },
  };
}

/** Puts an experiment on the bench. Nothing runs, and nothing is stored until it is changed. */
export async function openExperiment(experiment: Experiment, more: Partial<BenchState> = {}): Promise<void> {
  const outline = await lab((api) => api.outline(experiment.workload));
  showFrame(undefined);
  const fresh = {
    experiment,
    outline: isHandout({ experiment }) ? withoutLadder(outline, experiment) : outline,
    keeper: Object.assign(new Keeper(), { current: more.layout !== 'embed' }),
    diagnostics: [],
    history: [],
    leftPage: experiment.exercise ? 'exercise' : 'problem',
    rightPage: 'run',
  };
  useBench.setState({ ...fresh, ...more }, true);
  void refresh();
}

/** Makes a new state of the experiment the current one, and saves it. */
export function setExperiment(experiment: Experiment, more: Partial<BenchState> = {}): void {
  useBench.setState({ experiment, ...more });
  useBench.getState().keeper.save(experiment);
}

function withoutEmpty<T>(entries: Record<string, T | undefined>): Record<string, T> {
  return Object.fromEntries(Object.entries(entries).filter((entry): entry is [string, T] => entry[1] !== undefined));
}

export function change({ params, variant, seed, input, kernels, attachments }: Change): void {
  const { experiment: old, outline, sheet, preset } = useBench.getState();
  const fixed = isHandout({ experiment: old });
  if (fixed && !kernels) return notify('An exercise fixes its problem: only the kernel can change.');
  const edits = Object.entries({ ...old.kernels, ...kernels }).filter(
    ([file, text]) => fixed || text !== outline.kernels[file],
  );
  // An edit pins the step that it was made in, whichever step would otherwise be chosen later.
  const editsStep = kernels && outline.variants.find(({ id, files }) => id === sheet?.variant && files[0] in kernels);
  const next: Experiment = {
    ...old,
    variant: variant ?? old.variant ?? editsStep?.id,
    seed: seed ?? old.seed,
    params: params ? withoutEmpty({ ...old.params, ...params }) : old.params,
    input: input === undefined ? old.input : (input ?? undefined),
    attachments: attachments ? withoutEmpty({ ...old.attachments, ...attachments }) : old.attachments,
    kernels: edits.length ? Object.fromEntries(edits) : undefined,
  };
  const same = sameProblem(old, next);
  // The author's claim is about their kernel too.
  const code = (each: Experiment): string => JSON.stringify([each.variant ?? sheet?.variant, each.kernels]);
  setExperiment(
    { ...next, claim: same && code(old) === code(next) ? old.claim : undefined },
    { preset: same ? preset : undefined },
  );
  if (variant) useBench.setState({ place: undefined });
  clearTimeout(timer);
  timer = setTimeout(refresh, kernels ? TYPING_PAUSE_MS : 0);
}

/** Leaves a version of the experiment as it is, before something replaces part of it. */
export function keepVersion(reason: string): void {
  const { keeper, experiment } = useBench.getState();
  keeper.mark(reason, experiment);
}

export function replaceExperiment(
  reason: string,
  experiment: Experiment,
  more: Partial<BenchState> = {},
): Promise<void> {
  keepVersion(reason);
  // An exercise outlasts a preset or an earlier version, so that its solution stays private.
  const { exercise = useBench.getState().experiment.exercise } = experiment;
  setExperiment({ ...experiment, exercise }, { place: undefined, preset: undefined, ...more });
  return refresh();
}

/** A preset states the problem anew, and leaves the user's edits alone unless it brings its own kernels for those tabs. */
export async function applyPreset(id: string): Promise<void> {
  const { workload } = useBench.getState().experiment;
  const { experiment, scaled } = await lab((api) => api.preset(workload, id));
  const { experiment: old, starter } = useBench.getState();
  const own = Object.entries(old.kernels ?? {}).filter(([file, text]) => text !== starter?.[file]);
  const kernels = own.length ? { ...Object.fromEntries(own), ...experiment.kernels } : experiment.kernels;
  await replaceExperiment(
    'Before a preset',
    { ...experiment, title: old.title, kernels },
    { preset: { id, scaled }, starter: experiment.kernels },
  );
}

export function resetFile(file: string): void {
  keepVersion(`Before resetting ${file}`);
  change({ kernels: { [file]: originalOf(useBench.getState(), file) } });
}
