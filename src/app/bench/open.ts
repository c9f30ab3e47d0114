import { quote } from '../../input/refusal';
import { fromLink, isLink } from '../../lab/link';
import { opened } from '../storage/files';
import { Keeper } from '../storage/keeper';
import { lab } from '../worker/client';
import { openExperiment } from './editing';

/** Puts on the bench what an address names: a workload (and a preset), a draft, a file just opened, or a link. */
export async function openFragment(fragment: string): Promise<void> {
  if (isLink(`#${fragment}`)) return openExperiment(fromLink(`#${fragment}`));
  const [kind, id, presetId] = fragment.split('/');
  if (kind === 'lab') {
    const { experiment, scaled, chosen } = await lab((api) => api.preset(id, presetId));
    return openExperiment(experiment, { preset: { id: chosen, scaled } });
  }
  if (kind === 'draft') {
    const draft = await Keeper.open(id);
    if (draft) return openExperiment(draft.experiment, { keeper: draft.keeper });
    throw new Error(
      'This is the address of a draft in another browser, or of one that was deleted. To send an experiment, use Share.',
    );
  }
  if (kind !== 'file')
    throw new Error(`Lockstep has no page ${quote(fragment)}. If this was a link to an experiment, it is damaged.`);
  if (!opened.experiment) throw new Error('Open the file again: it was not changed, so no draft of it was kept.');
  return openExperiment(opened.experiment);
}
