import { type ComponentType, type ReactElement, Suspense, lazy } from 'react';
import { Home } from '../home/Home';
import { Boundary } from './Boundary';
import { Header } from './Header';
import { Notices } from './Notices';
import { type PageProps, useRoute } from './route';

const Workbench = lazy(() => import('../bench/Workbench'));

/** By the first word of the fragment. Any other fragment is the workbench's: a workload, a draft or a link. */
const PAGES: Record<string, ComponentType<PageProps>> = {
  '': Home,
  course: lazy(() => import('../course/CoursePage')),
  glossary: lazy(() => import('../course/GlossaryPage')),
  teach: lazy(() => import('../classroom/TeachPage')),
  grade: lazy(() => import('../classroom/GradePage')),
  class: lazy(() => import('../classroom/ClassPage')),
  check: lazy(() => import('../classroom/LaptopPage')),
  lecture: lazy(() => import('../lecture/LecturesPage')),
  paper: lazy(() => import('../model/PaperPage')),
  benchmark: lazy(() => import('../benchmark/BenchmarkPage')),
};

export function App(): ReactElement {
  const { fragment, visit } = useRoute();
  const [word] = fragment.split('/');
  const Page = Object.hasOwn(PAGES, word) ? PAGES[word] : Workbench;
  return (
    <>
      <Boundary key={visit} what="This page">
        <Suspense fallback={<Header />}>
          <Page fragment={fragment} />
        </Suspense>
      </Boundary>
      <Notices />
    </>
  );
}
