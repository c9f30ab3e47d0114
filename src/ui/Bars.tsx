import { type ReactElement, memo } from 'react';
import { Bar, BarChart, CartesianGrid, LabelList, XAxis, YAxis } from 'recharts';
import { formatSi } from '../format/units';
import { Figure } from './Figure';
import { TICK, axisOver, typeScale } from './axes';

export interface BarRow {
  label: string;
  value?: number;
  /** Stands in place of the value: "wrong". */
  remark?: string;
  /** Something to compare with, drawn in grey. */
  reference?: boolean;
}

/** Horizontal bars of rates. The axis turns logarithmic once they differ a hundredfold. */
export const Bars = memo(function Bars({
  title,
  unit,
  rows,
}: {
  title: string;
  unit: string;
  rows: BarRow[];
}): ReactElement {
  const values = rows.flatMap(({ value }) => (value ? [value] : []));
  const log = Math.max(...values) > 100 * Math.min(...values);
  const floor = log ? 10 ** Math.floor(Math.log10(Math.min(...values))) : 0;
  const data = rows.map(({ value, remark, reference }, index) => ({
    index,
    span: [floor, value || floor],
    text: remark ?? formatSi(value ?? 0),
    fill: reference ? 'var(--series-7)' : 'var(--series-0)',
  }));
  const scale = typeScale();
  const longest = Math.max(...rows.map(({ label }) => label.length));
  return (
    <Figure
      title={title}
      table={() => ({ header: ['Run', unit], rows: rows.map(({ label, value, remark }) => [label, remark ?? value]) })}
    >
      <BarChart
        responsive
        layout="vertical"
        data={data}
        width="100%"
        height={(rows.length * 26 + 56) * scale}
        margin={{ top: 4, right: 56 * scale, bottom: 16 * scale, left: 0 }}
        title={title}
      >
        <CartesianGrid stroke="var(--line)" strokeOpacity={0.6} horizontal={false} />
        <XAxis
          {...axisOver(values, log)}
          label={{ ...TICK, value: log ? `${unit}, log scale` : unit, position: 'insideBottom', offset: -10 * scale }}
        />
        <YAxis
          type="category"
          dataKey="index"
          width={Math.min(200, 16 + longest * 7) * scale}
          interval={0}
          tickLine={false}
          stroke="var(--line)"
          tick={{ ...TICK, fill: 'var(--text)' }}
          tickFormatter={(index: number) => rows[index]?.label.replaceAll(' ', '\u00a0') ?? ''}
        />
        <Bar dataKey="span" barSize={14 * scale} minPointSize={1} isAnimationActive={false}>
          <LabelList
            dataKey="text"
            position="right"
            {...TICK}
            fill="var(--text)"
            formatter={(text) => String(text).replaceAll(' ', '\u00a0')}
          />
        </Bar>
      </BarChart>
    </Figure>
  );
});
