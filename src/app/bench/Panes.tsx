import { type ReactElement, Suspense, lazy, useEffect, useSyncExternalStore } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Tabbed } from '../../ui/Tabbed';
import { KernelPane } from '../editor/KernelPane';
import { Boundary } from '../shell/Boundary';
import { Lesson } from './Lesson';
import { ProblemForm } from './ProblemForm';
import { LESSONS } from './parts';
import { isHandout, useBench } from './store';

const RunPage = lazy(() => import('../results/RunPage'));
const ComparePage = lazy(() => import('../results/ComparePage'));
const ModelPage = lazy(() => import('../model/ModelPage'));
const StepperPage = lazy(() => import('../model/StepperPage'));
const RooflinePage = lazy(() => import('../course/RooflinePage'));
const StudentPane = lazy(() => import('../classroom/StudentPane'));
const TeacherPane = lazy(() => import('../classroom/TeacherPane'));
const narrow = matchMedia('(max-width: 899px)');

function watchWidth(changed: () => void): () => void {
  narrow.addEventListener('change', changed);
  return () => narrow.removeEventListener('change', changed);
}

function later(content: ReactElement): ReactElement {
  return (
    <Boundary what="This part">
      <Suspense fallback={<div className="loading-page" />}>{content}</Suspense>
    </Boundary>
  );
}

function LeftPane(): ReactElement {
  const page = useBench((state) => state.leftPage);
  const exercise = useBench(({ experiment }) => experiment.exercise !== undefined);
  const handout = useBench(isHandout);
  const task = { id: 'exercise', title: 'Exercise', content: later(handout ? <StudentPane /> : <TeacherPane />) };
  const hasLesson = useBench(({ experiment }) => LESSONS[experiment.workload] !== undefined);
  const others = [
    { id: 'problem', title: 'Problem', content: <ProblemForm /> },
    ...(hasLesson ? [{ id: 'lesson', title: 'Lesson', content: later(<Lesson />) }] : []),
  ];
  const pages = [...(exercise ? [task] : []), ...(handout ? [] : others)];
  return (
    <Tabbed
      label="Problem and lesson"
      value={page}
      onChange={(leftPage) => useBench.setState({ leftPage })}
      pages={pages}
    />
  );
}

function RightPane(): ReactElement {
  const page = useBench((state) => state.rightPage);
  const handout = useBench(isHandout);
  const pages = [
    { id: 'run', title: 'Run', content: later(<RunPage />) },
    { id: 'compare', title: 'Compare', content: later(<ComparePage />) },
    { id: 'model', title: 'Model', content: later(<ModelPage />) },
    { id: 'stepper', title: 'Stepper', content: later(<StepperPage />) },
    { id: 'roofline', title: 'Roofline', content: later(<RooflinePage />) },
  ]
    .filter(({ id }) => !handout || (id !== 'compare' && id !== 'roofline'))
    .map((each) => ({ ...each, content: <div data-result>{each.content}</div> }));
  return (
    <Tabbed label="Results" value={page} onChange={(rightPage) => useBench.setState({ rightPage })} pages={pages} />
  );
}

/** The same elements stand side by side or stacked, so that turning a tablet loses nothing in them. */
export function Panes(): ReactElement {
  const stacked = useSyncExternalStore(watchWidth, () => narrow.matches);
  const reading = useBench(({ experiment, unit }) => !!(experiment.exercise ?? unit));
  // On a phone, the page of results that a button has opened may be far from that button.
  useEffect(
    () =>
      useBench.subscribe(({ rightPage }, before) => {
        if (narrow.matches && rightPage !== before.rightPage) document.getElementById('results')?.scrollIntoView();
      }),
    [],
  );
  return (
    <Group className="panes" data-reading={reading} disabled={stacked}>
      <Panel defaultSize={reading ? '25%' : '20%'} minSize={220} collapsible>
        <LeftPane />
      </Panel>
      <Separator className="splitter" aria-label="Resize the problem" />
      <Panel minSize={280} collapsible>
        <KernelPane />
      </Panel>
      <Separator className="splitter" aria-label="Resize the results" />
      <Panel id="results" defaultSize={reading ? '30%' : '33%'} minSize={300} collapsible>
        <RightPane />
      </Panel>
    </Group>
  );
}
