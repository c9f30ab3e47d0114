import { type ReactElement, Suspense, lazy, useEffect, useState } from 'react';
import { Verdict } from '../../features/results/Verdict';
import { SlideError } from '../../state/lecture/course-file';
import { openFragment } from '../../state/opening';
import type { PageProps } from '../../state/route';
import { releaseRun, startRun } from '../../state/run/actions';
import { followEdits } from '../../state/run/live-edits';
import { isHandout, useWorkbench } from '../../state/workbench';
import { Header } from '../shell/Header';
import { BrokenSlide } from './BrokenSlide';
import { Panes } from './Panes';
import { Toolbar } from './Toolbar';
import './workbench.css';
import './stacked.css';

const Stage = lazy(() => import('./Stage'));
const Report = lazy(() => import('./Report'));

function onKey(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  startRun();
}

function Layout(): ReactElement {
  const layout = useWorkbench((state) => state.layout);
  const fixed = useWorkbench(isHandout);
  useEffect(() => {
    const { autosaver } = useWorkbench.getState();
    addEventListener('keydown', onKey, { capture: true });
    return () => {
      removeEventListener('keydown', onKey, { capture: true });
      autosaver.onSave = undefined;
      releaseRun();
    };
  }, []);
  useEffect(followEdits, []);
  if (layout) return <Suspense>{layout === 'report' ? <Report /> : <Stage embedded={layout === 'embed'} />}</Suspense>;
  return (
    <div className="workbench" data-fixed={fixed || undefined}>
      <Header>
        <Toolbar />
      </Header>
      <main>
        <Panes />
      </main>
      <Verdict />
    </div>
  );
}

export default function Workbench({ fragment }: PageProps): ReactElement {
  const [state, setState] = useState<'opening' | 'open' | Error>('opening');
  useEffect(() => void openFragment(fragment).then(() => setState('open'), setState), [fragment]);
  if (state === 'open') return <Layout />;
  return (
    <>
      <Header />
      <main className="page stack">
        {state === 'opening' ? (
          <p className="caption" role="status">
            Opening…
          </p>
        ) : state instanceof SlideError ? (
          <BrokenSlide error={state} />
        ) : (
          <div className="stack" role="alert">
            <h1>This cannot be opened</h1>
            <p>{state.message}</p>
            <p>
              <a href="#">Go to the home page</a>. Your own experiments are there, untouched.
            </p>
          </div>
        )}
      </main>
    </>
  );
}
