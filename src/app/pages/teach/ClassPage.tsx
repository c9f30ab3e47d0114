import { type ReactElement, useEffect, useState } from 'react';
import { formatCount, formatPlural } from '../../../format/units';
import type { Submission } from '../../../lab/exercise/submissions';
import type { Claim } from '../../../lab/experiment/experiment';
import { reproduces } from '../../../lab/verdict/claim';
import { type BarRow, Bars } from '../../../ui/Bars';
import { inWorker } from '../../state/worker-client';
import { titleOf } from '../../storage/drafts';
import { Page } from '../shell/Page';
import { HandedIn, NO_UPLOADS, filesOf } from './HandedIn';

/** Rates can be compared only on one problem, so each problem has its own chart. */
function byProblem(submissions: Submission[]): { title: string; claims: Claim[] }[] {
  const groups = new Map<string, { title: string; claims: Claim[] }>();
  for (const { experiment } of submissions) {
    if (!experiment?.claim) continue;
    const { workload, seed, params = {}, input, claim } = experiment;
    const key = JSON.stringify([workload, seed, Object.entries(params).sort(), input?.text]);
    const size = typeof params.n === 'number' ? `, n = ${formatCount(params.n)}` : '';
    if (!groups.has(key)) groups.set(key, { title: `${titleOf({ workload })}${size}`, claims: [] });
    groups.get(key)!.claims.push(claim);
  }
  return [...groups.values()].sort((a, b) => b.claims.length - a.claims.length);
}

/** An answer that differs from most others is probably wrong, and a wrong answer has no speed. */
function rowsOf(claims: Claim[]): BarRow[] {
  const support = claims.map((claim) => claims.filter((other) => reproduces(claim, other)).length);
  const largest = Math.max(...support);
  const rows = claims.map(({ machine: label, rate, status }, at): BarRow => {
    if (status === 'wrong') return { label, remark: 'wrong' };
    if (label === 'model') return { label: 'No GPU', remark: 'not timed' };
    return support[at] < largest ? { label, remark: 'another answer' } : { label, value: rate };
  });
  return rows.sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
}

export default function ClassPage(): ReactElement {
  const [uploads, setUploads] = useState(NO_UPLOADS);
  const [read, setRead] = useState<Submission[] | Error>([]);
  useEffect(() => void inWorker((api) => api.readSubmissions(filesOf(uploads))).then(setRead, setRead), [uploads]);
  const submissions = Array.isArray(read) ? read : [];
  const groups = byProblem(submissions);
  const unusable = submissions.filter(({ experiment }) => !experiment?.claim).length;
  return (
    <Page title="Everybody’s GPUs" lead="Have the class run one experiment, press Share, and send you the link.">
      <HandedIn uploads={uploads} onChange={setUploads} />
      {read instanceof Error && <p className="callout bad">{read.message}</p>}
      {unusable > 0 && (
        <p className="callout warn">
          {formatPlural(unusable, 'link')} left out: damaged, or shared before a run had ended.
        </p>
      )}
      {groups.length > 1 && (
        <p className="caption">These links state {groups.length} different problems. Each has its own chart.</p>
      )}
      {groups.map(({ title, claims }, at) => (
        <div key={at} className="panel">
          <Bars
            title={`${title}: ${formatPlural(claims.length, 'result')}`}
            unit={claims[0].unit}
            rows={rowsOf(claims)}
          />
        </div>
      ))}
    </Page>
  );
}
