import { type ReactElement, useState } from 'react';
import { formatSi } from '../../../format/units';
import { isTimed, succeeded } from '../../../lab/verdict/result';
import { headlineOf } from '../../../lab/verdict/wording';
import { CopyField } from '../../../ui/CopyField';
import { download } from '../../../ui/download';
import { toPng } from '../../../ui/png-export';
import { setLayout } from '../../state/layout';
import { notifyError } from '../../state/notices';
import { relevantRun } from '../../state/run/relevant-run';
import { useWorkbench } from '../../state/workbench';
import { titleOf } from '../../storage/drafts';

/** Of whichever page of results is open. */
async function savePicture(): Promise<void> {
  const state = useWorkbench.getState();
  const result = relevantRun(state)?.result;
  const verdict = [
    succeeded(result) ? headlineOf(result) : (result?.status ?? 'not run'),
    isTimed(result) && formatSi(result.timing.rate, result.timing.unit),
    result?.machine,
  ];
  const lines = [titleOf(state.experiment), state.resolved?.summary ?? '', verdict.filter(Boolean).join(' · ')];
  const shown = document.querySelector<HTMLElement>('[data-result]')!;
  shown.toggleAttribute('data-fixed', true);
  const png = await toPng(shown, lines).finally(() => shown.removeAttribute('data-fixed'));
  download(`${state.experiment.workload}.png`, png, 'image/png');
}

/** The ways to take an experiment elsewhere, beside its link and its file. */
export function Exports({ link }: { link?: string }): ReactElement {
  const [embedding, setEmbedding] = useState(false);
  const source = link?.replace('#', '#embed/').replaceAll('&', '&amp;').replaceAll('"', '%22');
  return (
    <>
      <button onClick={() => savePicture().catch(notifyError)}>Picture (PNG)</button>
      <button onClick={() => setLayout('report')}>Lab report</button>
      <button disabled={!link} aria-pressed={embedding} onClick={() => setEmbedding(!embedding)}>
        Embed
      </button>
      {embedding && (
        <div className="embed-code">
          <CopyField
            label="Embed code"
            text={`<iframe src="${source}" title="Lockstep" width="100%" height="560" style="border: 0"></iframe>`}
          />
        </div>
      )}
    </>
  );
}
