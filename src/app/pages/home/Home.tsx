import { type ReactElement, Suspense, useEffect, useState } from 'react';
import { formatPlural } from '../../../format/units';
import { REGISTRY } from '../../../workloads/registry';
import { type Draft, watchDrafts } from '../../storage/drafts';
import { GpuLine } from '../../widgets/GpuLine';
import { Header } from '../shell/Header';
import { SiteLinks } from '../shell/SiteLinks';
import { Library } from './Library';
import './home.css';

const PICTURES = import.meta.glob<string>('../../../workloads/**/card.svg', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

export function Home(): ReactElement {
  const [drafts, setDrafts] = useState<Draft[]>([]);
  useEffect(() => {
    document.title = 'Lockstep';
    return watchDrafts(setDrafts);
  }, []);
  return (
    <>
      <Header>
        <SiteLinks />
      </Header>
      <main className="page stack">
        <div className="stack">
          <h1>A GPU computing lab that tells you whether a kernel is right, how fast it is, and why.</h1>
          <Suspense fallback={<p className="gpu-line">Looking for a GPU…</p>}>
            <GpuLine />
          </Suspense>
          <p>
            New to GPUs? <a href="#course">Follow the course</a>, from one thread to the roofline.
          </p>
          <p>
            <button className="small" onClick={() => document.getElementById('library')!.focus()}>
              {drafts.length ? `Your ${formatPlural(drafts.length, 'experiment')}` : 'Got an experiment as a file?'} ↓
            </button>
          </p>
        </div>
        <ul className="cards">
          {REGISTRY.map(({ id, title, summary, folder }) => {
            const draft = drafts.find(
              ({ experiment, lesson }) => experiment.workload === id && !experiment.exercise && !lesson,
            );
            const picture = PICTURES[`../../../workloads/${folder}/card.svg`];
            return (
              <li key={id} className="card panel stack">
                {picture && <div className="card-picture" style={{ maskImage: `url("${picture}")` }} />}
                <h2>
                  <a href={`#lab/${id}`}>{title}</a>
                </h2>
                <p>{summary}</p>
                {draft && (
                  <a className="card-draft" href={`#draft/${draft.id}`}>
                    Continue your draft
                  </a>
                )}
              </li>
            );
          })}
        </ul>
        <Library drafts={drafts} />
      </main>
    </>
  );
}
