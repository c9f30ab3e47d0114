import { type ReactElement, Suspense, useLayoutEffect, useMemo, useState } from 'react';
import { toLink } from '../../lab/link';
import { succeeded } from '../../lab/result';
import { QrCode } from '../../ui/QrCode';
import { RunButtons } from '../bench/Toolbar';
import { startRun } from '../bench/running';
import { textOf, useBench } from '../bench/store';
import { Prompt } from '../classroom/Prompt';
import { KernelPane } from '../editor/KernelPane';
import { Findings } from '../results/Findings';
import { LiveCharts } from '../results/LiveCharts';
import { Picture, relevantRun } from '../results/Picture';
import { RateBars } from '../results/RateBars';
import { Verdict } from '../results/Verdict';
import { toShare } from '../share/shared';
import { siteAddress } from '../shell/route';
import { titleOf } from '../storage/drafts';
import { STEPS, turnSlide } from './clicker';
import { shortLink } from './course-file';
import './stage.css';

const RECENT_RUNS = 4;

type Aside = 'chart' | 'code' | 'qr';

/** A clicker has only two buttons, so going forward first runs what has not been run. */
function step(by: number): void {
  const { run, position, experiment } = useBench.getState();
  if (by > 0 && !run && !experiment.exercise) return void startRun();
  if (position) turnSlide(position, by);
}

function OneChart(): ReactElement {
  const hasOwn = useBench(({ outline }) => !!outline.charts?.length);
  const history = useBench((state) => state.history);
  const recent = useMemo(() => history.slice(-RECENT_RUNS), [history]);
  return hasOwn ? <LiveCharts most={1} /> : <RateBars title="Rate" records={recent} numbered />;
}

/** An embed edits nothing: a frame's storage is not the lab's own, so a draft made there would be lost. */
function ReadOnlyCode(): ReactElement {
  const text = useBench((state) => state.sheet && textOf(state, state.sheet.tabs[0].file));
  return <pre tabIndex={0}>{text}</pre>;
}

function openInTab(): void {
  open(toLink(toShare(useBench.getState(), 'link'), siteAddress()), '_blank', 'noreferrer');
}

/** The bench for an audience: the picture, one chart, and the code on demand. */
export default function Stage({ embedded }: { embedded: boolean }): ReactElement {
  const position = useBench((state) => state.position);
  const slide = position?.slides[position.at];
  const title = useBench(({ experiment }) => slide?.title ?? titleOf(experiment));
  const prompt = useBench(({ experiment }) => experiment.exercise?.prompt);
  const result = useBench((state) => relevantRun(state)?.result);
  const summary = useBench((state) => state.refusal?.message ?? state.sheet?.summary);
  const scaled = useBench(({ preset }) => preset?.scaled);
  const [aside, setAside] = useState<Aside>(prompt && slide ? 'qr' : 'chart');
  const toggle = (chosen: Aside): void => setAside((old) => (old === chosen ? 'chart' : chosen));

  // Before the slide is painted, so that no press of a clicker falls between the two.
  useLayoutEffect(() => {
    if (embedded) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const typing = (target as Element).closest('input, select, textarea, .monaco-editor, [role=application]');
      // A clicker sends the page keys, which must work wherever the focus was left.
      if (ctrlKey || metaKey || altKey || (typing && !key.startsWith('Page'))) return;
      if (Object.hasOwn(STEPS, key)) step(STEPS[key]);
      else if (key === 'Escape') useBench.setState({ layout: undefined });
      else if (key === 'c') toggle('code');
      else if (key === 'q' && slide) toggle('qr');
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, [embedded, slide]);

  return (
    <div className={`workbench stage ${embedded ? 'embedded' : 'presenting'}`} data-fixed>
      <header className="header">
        <h1 className="bench-title">{title}</h1>
        <RunButtons />
        <div className="row">
          <button aria-pressed={aside === 'code'} onClick={() => toggle('code')}>
            Code
          </button>
          {slide && (
            <>
              <button aria-pressed={aside === 'qr'} onClick={() => toggle('qr')}>
                QR
              </button>
              <button className="quiet" aria-label="Back" disabled={!position.at} onClick={() => step(-1)}>
                ←
              </button>
              <span className="caption">
                {position.at + 1}/{position.slides.length}
              </span>
              <button className="quiet" aria-label="Forward" onClick={() => step(1)}>
                →
              </button>
            </>
          )}
          {embedded ? (
            <button onClick={openInTab}>Edit in a full tab</button>
          ) : (
            <button className="quiet" onClick={() => useBench.setState({ layout: undefined })}>
              Leave
            </button>
          )}
        </div>
      </header>
      <main>
        <div className="stack stage-picture" tabIndex={0}>
          {result && <Findings result={result} />}
          {prompt ? <Prompt text={prompt} /> : <Picture />}
        </div>
        <div className="stack stage-aside" data-aside={aside}>
          {aside === 'chart' && (
            <>
              <p>{summary}</p>
              {scaled && <p className="caption">Scaled down to suit this machine.</p>}
              {succeeded(result) && <p className="stage-answer">{result.summary}</p>}
              <OneChart />
            </>
          )}
          {aside === 'code' && <Suspense>{embedded ? <ReadOnlyCode /> : <KernelPane />}</Suspense>}
          {aside === 'qr' && slide && (
            <>
              <QrCode text={shortLink(slide)} />
              <p className="stage-answer">{shortLink(slide).replace(/^https:\/\//, '')}</p>
            </>
          )}
        </div>
      </main>
      <Verdict />
    </div>
  );
}
