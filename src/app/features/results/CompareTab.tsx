import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { formatDuration, formatPlural } from '../../../format/units';
import { type Experiment, sameProblem } from '../../../lab/experiment/experiment';
import { isTimed, succeeded } from '../../../lab/verdict/result';
import { Lines } from '../../../ui/Lines';
import { Table } from '../../../ui/Table';
import { raceLadder } from '../../state/run/series';
import { type RunRecord, type Series, isBusy, useWorkbench, variantTitle } from '../../state/workbench';
import { RateBars } from './RateBars';
import { SweepForm } from './SweepForm';
import { exportCsv, exportJson } from './exports';
import { TONES } from './readings';
import { describeChange } from '../../../explain/change';
import './why.css';

/** The runs of the latest race or sweep of the problem that is here now. A sweep's own parameter may have changed since. */
function useLatest(kind: Series['kind']): RunRecord[] {
  return useWorkbench(
    useShallow(({ history, experiment }) => {
      const last = history.findLast(({ series }) => {
        if (series?.kind !== kind) return false;
        const swept = series.kind === 'sweep' ? { [series.param]: 0 } : {};
        const problemOf = (each: Experiment): Experiment => ({
          ...each,
          params: { ...swept, ...each.params, ...swept },
        });
        return sameProblem(problemOf(series.experiment), problemOf(experiment));
      });
      return last ? history.filter(({ series }) => series === last.series) : [];
    }),
  );
}

function SweepCharts({ records }: { records: RunRecord[] }): ReactElement | null {
  const outline = useWorkbench((state) => state.outline);
  const series = records[0]?.series;
  if (series?.kind !== 'sweep') return null;
  const { param } = series;
  const right = records.filter(({ result }) => succeeded(result));
  const onModel = right.some(({ result }) => result.timing!.clock === 'model');
  const chart = (title: string, yLabel: string, valueOf: (record: RunRecord) => number): ReactElement => {
    const lines = [...new Set(right.map(({ variant }) => variant))].map((variant) => ({
      label: variantTitle(outline, variant),
      style: 'both' as const,
      points: right
        .filter((record) => record.variant === variant)
        .map((record) => ({ x: Number(record.params[param]), y: valueOf(record) })),
    }));
    const xLabel = outline.fields[param].title ?? param;
    const logX = records.every(({ params }) => Number(params[param]) > 0);
    return (
      <Lines
        title={`${title} against ${xLabel.toLowerCase()}`}
        xLabel={xLabel}
        yLabel={yLabel}
        series={lines}
        logX={logX}
        logY
        height={230}
      />
    );
  };
  const estimated = right.find(({ diagnosis }) => diagnosis)?.diagnosis;
  const failed = records.find(({ result }) => !succeeded(result));
  return (
    <>
      {onModel &&
        estimated &&
        chart(`Estimate for the ${estimated.gpu}`, 'Time, ms', ({ diagnosis }) => diagnosis?.estimateMs ?? NaN)}
      {!onModel && chart('Rate', outline.unit, ({ result }) => result.timing!.rate)}
      {!onModel && chart('Time', 'Time, ms', ({ result }) => result.timing!.kernelMs)}
      {failed && (
        <p className="callout warn">
          {formatPlural(records.length - right.length, 'run')} with no speed to show, and left out. The first:{' '}
          {failed.result.message}
        </p>
      )}
    </>
  );
}

/** What each step of a race changed, and why its time did. */
function StepsExplained({ records }: { records: RunRecord[] }): ReactElement | null {
  const steps = records.filter(({ diagnosis }) => diagnosis);
  if (steps.length < 2) return null;
  return (
    <dl className="steps-explained" aria-label="Why each step differs">
      {steps.map(({ number, name, diagnosis }, at) => (
        <div key={number}>
          <dt>{name}</dt>
          <dd className="caption">
            {at ? describeChange(steps[at - 1].diagnosis!, diagnosis!, 'the step before') : diagnosis!.sentence}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function SeriesStatus({ kind, idle }: { kind: Series['kind']; idle: string }): ReactElement {
  const text = useWorkbench(({ series, history }) => {
    if (series?.kind !== kind) return idle;
    return `Run ${Math.min(series.runs, history.filter((each) => each.series === series).length + 1)} of ${series.runs}…`;
  });
  return <p className="caption">{text}</p>;
}

/** The charts of the latest race and the latest sweep. */
export function SeriesCharts(): ReactElement {
  const [race, sweep] = [useLatest('race'), useLatest('sweep')];
  return (
    <>
      <RateBars title="The ladder" records={race} />
      <StepsExplained records={race} />
      <SweepCharts records={sweep} />
    </>
  );
}

export default function CompareTab(): ReactElement {
  const history = useWorkbench((state) => state.history);
  const workload = useWorkbench(({ experiment }) => experiment.workload);
  const busy = useWorkbench(isBusy);
  const [race, sweep] = [useLatest('race'), useLatest('sweep')];
  return (
    <div className="stack results">
      <div className="row">
        <button disabled={busy} onClick={() => void raceLadder()}>
          Race the ladder
        </button>
        <SeriesStatus kind="race" idle="Runs every step on this problem." />
      </div>
      <RateBars title="The ladder" records={race} />
      <StepsExplained records={race} />
      <hr />
      <SweepForm />
      <SeriesStatus kind="sweep" idle="A sweep runs this problem over a range of one parameter." />
      <SweepCharts records={sweep} />
      <hr />
      <div className="row spread">
        <h2>All runs</h2>
        <span>
          <button className="quiet small" disabled={!history.length} onClick={() => exportCsv(workload, history)}>
            Export CSV
          </button>
          <button className="quiet small" disabled={!history.length} onClick={() => exportJson(workload, history)}>
            Export JSON
          </button>
        </span>
      </div>
      {history.length ? (
        <Table
          aria-label="All runs"
          head={['Run', 'Kernel', 'Verdict', 'Time']}
          classes={['', '', '', 'number']}
          rows={history.toReversed().map(({ number, name, edited, result }) => [
            number,
            edited ? `${name}, edited` : name,
            <span key="status" className={TONES[result.status]} title={result.message}>
              {result.status}
            </span>,
            isTimed(result) ? formatDuration(result.timing.kernelMs) : '—',
          ])}
        />
      ) : (
        <p className="empty">Finished runs are listed here.</p>
      )}
    </div>
  );
}
