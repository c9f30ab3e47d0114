import type { ReactElement } from 'react';
import { formatCount } from '../../../../format/units';
import type { Series } from '../../../../ui/Lines';
import { LiveLines } from '../../../../ui/LiveLines';
import type { ScoredModel } from '../picture';

const GREY = 7;

interface FrontProps {
  entries: ScoredModel[];
  /** None while the baseline is shown. */
  shown?: ScoredModel;
  measure: string;
  baselineScore?: number;
  onChoose(index: number): void;
}

export function FrontPlot({ entries, shown, measure, baselineScore, onChoose }: FrontProps): ReactElement {
  const line = (of: ScoredModel[], score: (entry: ScoredModel) => number): Series['points'] =>
    of.map((entry) => ({ x: entry.size, y: score(entry) }));
  const series: Series[] = [{ label: 'Training', style: 'both', points: line(entries, (each) => each.trainScore) }];
  if (baselineScore !== undefined) {
    series.push(
      { label: 'Test', style: 'both', points: line(entries, (each) => each.testScore!) },
      { label: 'Baseline', style: 'dashed', colour: GREY, points: line(entries, () => baselineScore) },
    );
  }
  series.push({
    label: 'Shown',
    style: 'ring',
    colour: GREY,
    points: line(shown ? [shown] : [], (each) => each.trainScore),
  });
  const pick = (x: number): void =>
    onChoose(
      Math.max(
        0,
        entries.findLastIndex(({ size }) => size <= x),
      ),
    );
  return <LiveLines title="The front" xLabel="Symbols" yLabel={measure} series={series} leastY={0} onPick={pick} />;
}

export function PredictionPlot({
  actual,
  predicted,
  rows,
}: {
  actual: number[];
  predicted: number[];
  rows: string;
}): ReactElement {
  const diagonal = [Math.min(...actual), Math.max(...actual)].map((x) => ({ x, y: x }));
  const series: Series[] = [
    {
      label: `${formatCount(actual.length)} ${rows}`,
      style: 'dots',
      points: actual.map((x, row) => ({ x, y: predicted[row] })),
    },
    { label: 'Exact', style: 'dashed', colour: GREY, points: diagonal },
  ];
  return <LiveLines title="Predictions" xLabel="Actual" yLabel="Predicted" series={series} />;
}

export function ConfusionMatrix({
  classes,
  counts,
  rows,
}: {
  classes: string[];
  counts: number[];
  rows: string;
}): ReactElement {
  const max = Math.max(1, ...counts);
  return (
    <figure>
      <div className="gp-scroll" tabIndex={0} role="group" aria-label="Confusion matrix">
        <table className="gp-confusion">
          <thead>
            <tr>
              <td />
              {classes.map((name) => (
                <th key={name} scope="col" title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map((name, actual) => (
              <tr key={name}>
                <th scope="row" title={name}>
                  {name}
                </th>
                {counts.slice(actual * classes.length, (actual + 1) * classes.length).map((count, predicted) => {
                  const tint = `var(--${actual === predicted ? 'accent' : 'bad'}) ${count && 12 + (28 * count) / max}%`;
                  return (
                    <td key={predicted} style={{ background: `color-mix(in srgb, ${tint}, transparent)` }}>
                      {formatCount(count)}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <figcaption className="caption">Actual class down, predicted across, on the {rows}</figcaption>
    </figure>
  );
}
