import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { diffLines } from '../../format/diff';
import { isPrivate } from '../../lab/exercise/format';
import { useTheme } from '../../ui/theme';
import { originalOf, textOf, useBench } from '../bench/store';
import { useProgress } from '../course/progress';
import { SeriesCharts } from '../results/ComparePage';
import RunPage from '../results/RunPage';
import { Verdict } from '../results/Verdict';
import { titleOf } from '../storage/drafts';
import { fittingLink, toShare } from './shared';
import './report.css';

const CONTEXT_LINES = 2;
const TONES = { ' ': '', '+': 'good', '-': 'bad' };

function Listing({ file, text, original }: { file: string; text: string; original: string }): ReactElement {
  const lines = useMemo(() => diffLines(original, text), [original, text]);
  const isNear = (at: number): boolean =>
    lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(({ mark }) => mark !== ' ');
  return (
    <section className="stack">
      <h2>{file}</h2>
      <pre>{text}</pre>
      {text !== original && (
        <>
          <h2>Changes to {file}</h2>
          <pre>
            {lines.map(({ mark, text: line }, at) =>
              isNear(at) ? (
                <span key={at} className={TONES[mark]}>{`${mark} ${line}\n`}</span>
              ) : (
                at > 0 && isNear(at - 1) && '  …\n'
              ),
            )}
          </pre>
        </>
      )}
    </section>
  );
}

/** The bench as one page to print. */
export default function Report(): ReactElement {
  const state = useBench();
  const { experiment, sheet, run } = state;
  const [name, setName] = useState(useProgress.getState().name);
  const [date] = useState(() => new Date().toLocaleString([], { dateStyle: 'long', timeStyle: 'short' }));
  useEffect(() => {
    useTheme.setState({ paper: true });
    return () => void useTheme.setState({ paper: false });
  }, []);
  const link = useMemo(() => fittingLink(toShare(state, 'link')), [state]);
  const files = (isPrivate(experiment) ? [] : (sheet?.tabs ?? []))
    .filter(({ original }) => original !== undefined)
    .map(({ file }) => ({ file, text: textOf(state, file), original: originalOf(state, file) }))
    .filter(({ text, original }, at) => !at || text !== original);
  const settings = Object.entries(sheet?.params ?? {}).filter(([, value]) => typeof value !== 'object');
  const facts = {
    Date: date,
    GPU: run?.result?.machine ?? 'Not run yet',
    Problem: sheet?.summary,
    Settings: [...settings, ['seed', sheet?.seed], ['step', sheet?.variant]].map((pair) => pair.join(' = ')).join(', '),
  };
  return (
    <main className="report" data-fixed>
      <div className="row spread screen-only">
        <button onClick={() => useBench.setState({ layout: undefined })}>Back to the bench</button>
        <button className="primary" onClick={() => print()}>
          Print, or save as PDF
        </button>
      </div>
      <h1>Lab report: {titleOf(experiment)}</h1>
      <table>
        <tbody>
          <tr>
            <th scope="row">Name</th>
            <td>
              <input aria-label="Name" value={name} onChange={({ target }) => setName(target.value)} />
            </td>
          </tr>
          {Object.entries(facts).map(([fact, text]) => (
            <tr key={fact}>
              <th scope="row">{fact}</th>
              <td>{text}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Verdict />
      <RunPage />
      <SeriesCharts />
      {files.map((each) => (
        <Listing key={each.file} {...each} />
      ))}
      <h2>Link</h2>
      {link ? (
        <a className="report-link mono" href={link}>
          {link}
        </a>
      ) : (
        <p>This experiment is too big for a link. Send its file with the report.</p>
      )}
    </main>
  );
}
