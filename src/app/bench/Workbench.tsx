import { type ReactElement, Suspense, lazy, useEffect, useState } from 'react';
import { BrokenSlide } from '../lecture/BrokenSlide';
import { SlideError } from '../lecture/clicker';
import type { PageProps } from '../shell/route';
import { Header } from '../shell/Header';
import { lab } from '../worker/client';
import { Panes } from './Panes';
import { Toolbar } from './Toolbar';
import { Verdict } from '../results/Verdict';
import { openFragment } from './open';
import { startRun, stopRun } from './running';
import { isHandout, useBench } from './store';
import './bench.css';
import './stacked.css';

const Stage = lazy(() => import('../lecture/Stage'));
const Report = lazy(() => import('../share/Report'));

function onKey(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  void startRun();
}

function Bench(): ReactElement {
  const layout = useBench((state) => state.layout);
  const fixed = useBench(isHandout);
  useEffect(() => {
    const { keeper } = useBench.getState();
    addEventListener('keydown', onKey, { capture: true });
    return () => {
      removeEventListener('keydown', onKey, { capture: true });
      keeper.onSave = undefined;
      stopRun();
      lab((api) => api.release()).catch(() => undefined);
    };
  }, []);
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
  if (state === 'open') return <Bench />;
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
