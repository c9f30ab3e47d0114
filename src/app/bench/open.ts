import { targetOf } from '../../course/lectures';
import { UNITS } from '../../course/path';
import { quote } from '../../input/refusal';
import { fromLink, isLink } from '../../lab/link';
import { findSlide } from '../lecture/course-file';
import { dismiss, notify } from '../shell/notify';
import { listDrafts } from '../storage/drafts';
import { opened } from '../storage/files';
import { Keeper } from '../storage/keeper';
import { lab } from '../worker/client';
import { openExperiment } from './editing';
import type { BenchState } from './store';

const BEGUN = 'You have worked on this exercise before.';

type More = Partial<BenchState>;

async function openPreset(workload: string, preset: string | undefined, more: More): Promise<void> {
  const { experiment, scaled, chosen } = await lab((api) => api.preset(workload, preset));
  return openExperiment(
    { ...experiment, variant: more.unit?.variant ?? experiment.variant },
    { preset: { id: chosen, scaled }, starter: experiment.kernels, ...more },
  );
}

async function openDraft(id: string, more: More): Promise<void> {
  const draft = await Keeper.open(id);
  if (draft) return openExperiment(draft.experiment, { keeper: draft.keeper, ...more });
  throw new Error(
    'This is the address of a draft in another browser, or of one that was deleted. To send an experiment, use Share.',
  );
}

/** A student goes on where they left off. An audience sees the starter. */
async function openExercise(id: string, more: More): Promise<void> {
  const drafts = more.layout ? [] : await listDrafts().catch(() => []);
  const draft = drafts.find(
    ({ experiment: { exercise, student } }) => exercise?.handout && exercise.id === id && !student,
  );
  if (draft) return openDraft(draft.id, more);
  return openExperiment(await (await import('../classroom/opening')).shippedHandout(id), more);
}

/** A student who comes back by the teacher's link finds the starter, and is told where their own work is. */
async function openLink(fragment: string, more: More): Promise<void> {
  const experiment = fromLink(`#${fragment}`);
  await openExperiment(experiment, more);
  if (!experiment.exercise?.handout || experiment.student || more.layout) return;
  const drafts = await listDrafts().catch(() => []);
  const draft = drafts.find(
    ({ experiment: { exercise, student } }) =>
      exercise?.handout && exercise.title === experiment.exercise!.title && !student,
  );
  if (!draft) return;
  addEventListener('hashchange', () => dismiss(BEGUN), { once: true });
  notify(BEGUN, { label: 'Continue your draft', run: () => (location.hash = `draft/${draft.id}`) });
}

async function openSlide(id: string, presenting: boolean): Promise<void> {
  const position = await findSlide(id);
  const target = targetOf(position.slides[position.at]);
  const more: More = presenting ? { layout: 'present', position } : {};
  return typeof target === 'string' ? openFragment(target, more) : openExperiment(target, more);
}

/** Puts on the bench what an address names: a preset, a draft, a file just opened, a link, or a part of the course. */
export async function openFragment(fragment: string, more: More = {}): Promise<void> {
  if (isLink(`#${fragment}`)) return openLink(fragment, more);
  const [kind, id = '', presetId] = fragment.split('/');
  const unit = UNITS.find((each) => each.id === id);
  if (kind === 'lab') return openPreset(id, presetId, more);
  if (kind === 'draft') return openDraft(id, more);
  if (kind === 'embed') return openFragment(fragment.slice('embed/'.length), { layout: 'embed' });
  if (kind === 'lesson' && unit) return openPreset(unit.workload, unit.preset, { unit, leftPage: 'lesson' });
  if (kind === 'exercise') return openExercise(id, more);
  if (kind === 'solution')
    return openExperiment(await (await import('../classroom/opening')).shippedSolution(id), more);
  if (kind === 'go' || kind === 'present') return openSlide(id, kind === 'present');
  if (kind !== 'file')
    throw new Error(`Lockstep has no page ${quote(fragment)}. If this was a link to an experiment, it is damaged.`);
  if (!opened.experiment) throw new Error('Open the file again: it was not changed, so no draft of it was kept.');
  return openExperiment(opened.experiment);
}
