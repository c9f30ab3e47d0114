import { type ReactElement, memo } from 'react';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { Figure } from './Figure';
import { TICK, TOOLTIP, axisOver, formatTick, typeScale } from './axes';
import { seriesColour } from './theme';

export interface Series {
  label: string;
  points: { x: number; y: number }[];
  /** `line` by default. `faint` is for an earlier run, and `dashed` for a bound or a prediction. */
  style?: 'line' | 'dots' | 'both' | 'dashed' | 'faint';
  /** The number of a colour of the palette, where it is not the series' own place. */
  colour?: number;
}

interface Props {
  title: string;
  xLabel: string;
  yLabel: string;
  series: Series[];
  logX?: boolean;
  logY?: boolean;
  height?: number;
}

/** A chart of y against x. */
export const Lines = memo(function Lines({
  title,
  xLabel,
  yLabel,
  series,
  logX,
  logY,
  height = 200,
}: Props): ReactElement {
  const drawn = series.map((each, index) => ({
    ...each,
    paint: each.style === 'faint' ? 'var(--muted)' : seriesColour(each.colour ?? index),
    points: each.points.filter(({ x, y }) => Number.isFinite(y) && (!logX || x > 0) && (!logY || y > 0)),
  }));
  const scale = typeScale();
  const all = drawn.flatMap(({ points }) => points);
  return (
    <Figure
      title={title}
      legend={drawn.map(({ label, paint }) => ({ label, colour: paint }))}
      table={() => ({
        header: ['Series', xLabel, yLabel],
        rows: series.flatMap(({ label, points }) => points.map(({ x, y }) => [label, x, y])),
      })}
    >
      <LineChart
        responsive
        width="100%"
        height={height * scale}
        margin={{ top: 8, right: 16 * scale, bottom: 16 * scale, left: 4 }}
        title={title}
      >
        <CartesianGrid stroke="var(--line)" strokeOpacity={0.6} vertical={false} />
        <XAxis
          dataKey="x"
          {...axisOver(
            all.map(({ x }) => x),
            logX,
          )}
          label={{ ...TICK, value: xLabel, position: 'insideBottom', offset: -10 * scale }}
        />
        <YAxis
          width={66 * scale}
          {...axisOver(
            all.map(({ y }) => y),
            logY,
          )}
          label={{ ...TICK, value: yLabel, angle: -90, position: 'insideLeft', style: { textAnchor: 'middle' } }}
        />
        <Tooltip
          {...TOOLTIP}
          formatter={(value) => formatTick(Number(value))}
          labelFormatter={(x) => `${xLabel}: ${formatTick(Number(x))}`}
        />
        {drawn.map(({ label, points, style, paint }) => (
          <Line
            key={label}
            name={label}
            data={points}
            dataKey="y"
            stroke={paint}
            strokeWidth={style === 'dots' ? 0 : style === 'faint' ? 1 : 2}
            strokeOpacity={style === 'faint' ? 0.6 : 1}
            strokeDasharray={style === 'dashed' ? '5 4' : undefined}
            dot={
              (style === 'dots' || style === 'both' || points.length === 1) && { r: 3.5, fill: paint, strokeWidth: 0 }
            }
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </Figure>
  );
});
