import type { ReactElement } from 'react';
import {
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceDot,
  ReferenceLine,
  ResponsiveContainer,
  Scatter,
  ScatterChart,
  XAxis,
  YAxis,
} from 'recharts';
import { formatCount, formatNumber } from '../../../format/units';
import { seriesColour } from '../../../ui/theme';
import type { Entry } from './picture';

const HEIGHT = 190;
const MARGIN = { top: 8, right: 14, bottom: 14, left: 0 };
const AXIS = { type: 'number', stroke: 'var(--muted)', fontSize: 11, tickLine: false } as const;
const LABEL = { fill: 'var(--muted)', fontSize: 11 };

function short(value: number): string {
  return Math.abs(value) >= 1e5 ? value.toExponential(1).replace(/(\.0)?e\+/, 'e') : formatNumber(value);
}

function across(value: string): object {
  return { ...LABEL, value, position: 'insideBottom', offset: -8 };
}

function upward(value: string): object {
  return { ...LABEL, value, angle: -90, position: 'insideLeft', offset: 8, textAnchor: 'middle' };
}

interface FrontProps {
  entries: Entry[];
  shown: Entry;
  measure: string;
  baselineScore?: number;
  onChoose(index: number): void;
}

export function FrontPlot({ entries, shown, measure, baselineScore, onChoose }: FrontProps): ReactElement {
  const visible = (score?: number): number | undefined => score && Math.max(0, score);
  const points = entries.map(({ size, trainScore, testScore }) => ({
    size,
    training: visible(trainScore),
    test: visible(testScore),
  }));
  const line = (key: string, index: number): ReactElement => (
    <Line
      dataKey={key}
      stroke={seriesColour(index)}
      strokeWidth={1.5}
      dot={{ r: 2, fill: seriesColour(index) }}
      isAnimationActive={false}
    />
  );
  return (
    <figure>
      <div role="img" aria-label={`${measure} against the size of ${entries.length} formulas`}>
        <ResponsiveContainer height={HEIGHT}>
          <ComposedChart
            data={points}
            margin={MARGIN}
            accessibilityLayer={false}
            onClick={({ activeIndex }) => activeIndex && onChoose(Number(activeIndex))}
          >
            <CartesianGrid stroke="var(--line)" />
            <XAxis {...AXIS} dataKey="size" allowDecimals={false} label={across('Symbols')} />
            <YAxis {...AXIS} width={46} domain={[0, 1]} label={upward(measure)} />
            {baselineScore !== undefined && (
              <ReferenceLine y={baselineScore} stroke="var(--muted)" strokeDasharray="4 3" />
            )}
            {line('training', 0)}
            {line('test', 1)}
            <ReferenceDot
              x={shown.size}
              y={visible(shown.trainScore)}
              r={6}
              fill="none"
              stroke="var(--text)"
              strokeWidth={1.5}
            />
          </ComposedChart>
        </ResponsiveContainer>
      </div>
      <figcaption className="caption">
        <span aria-hidden style={{ color: seriesColour(0) }}>
          ●
        </span>{' '}
        training
        {baselineScore !== undefined && (
          <>
            ,{' '}
            <span aria-hidden style={{ color: seriesColour(1) }}>
              ●
            </span>{' '}
            test, ╌ baseline
          </>
        )}
      </figcaption>
    </figure>
  );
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
  const points = actual.map((x, row) => ({ x, y: predicted[row] })).filter(({ y }) => Number.isFinite(y));
  const diagonal = [Math.min(...actual), Math.max(...actual)].map((x) => ({ x, y: x }));
  const label = `Predicted against actual, on ${formatCount(points.length)} ${rows}`;
  const dots = ({ cx, cy }: { cx?: number; cy?: number }): ReactElement => (
    <circle cx={cx} cy={cy} r={2.2} fill={seriesColour(0)} opacity={0.65} />
  );
  return (
    <figure>
      <div role="img" aria-label={label}>
        <ResponsiveContainer height={HEIGHT}>
          <ScatterChart margin={MARGIN} accessibilityLayer={false}>
            <CartesianGrid stroke="var(--line)" />
            <XAxis {...AXIS} dataKey="x" domain={['auto', 'auto']} tickFormatter={short} label={across('Actual')} />
            <YAxis
              {...AXIS}
              dataKey="y"
              domain={['auto', 'auto']}
              tickFormatter={short}
              width={56}
              label={upward('Predicted')}
            />
            <ReferenceLine segment={[diagonal[0], diagonal[1]]} stroke="var(--muted)" ifOverflow="extendDomain" />
            <Scatter data={points} shape={dots} isAnimationActive={false} />
          </ScatterChart>
        </ResponsiveContainer>
      </div>
      <figcaption className="caption">{label}</figcaption>
    </figure>
  );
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
  const most = Math.max(1, ...counts);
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
                  const tint = `var(--${actual === predicted ? 'accent' : 'bad'}) ${count && 12 + (28 * count) / most}%`;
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
