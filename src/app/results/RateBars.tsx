import { type ReactElement, useMemo } from 'react';
import { type BarRow, Bars } from '../../ui/Bars';
import { type RunRecord, useBench } from '../bench/store';

/** Runs' rates side by side, with the CPU's and, where the rate is a bandwidth, this GPU's copy rate. */
export function RateBars({
  title,
  records,
  numbered,
}: {
  title: string;
  records: RunRecord[];
  numbered?: boolean;
}): ReactElement | null {
  const outline = useBench((state) => state.outline);
  const rows = useMemo(() => {
    const timed = records.filter(({ result }) => result.timing?.clock !== 'model');
    const bars = timed.map(({ number, name, edited, result }): BarRow => {
      const label = `${numbered ? `#${number} ` : ''}${name}${edited ? ', edited' : ''}`;
      return result.status === 'right' ? { label, value: result.timing.rate } : { label, remark: result.status };
    });
    const comparison = timed
      .flatMap(({ result }) => (result.status === 'right' && result.comparison ? [result.comparison] : []))
      .at(-1);
    if (comparison?.cpu) bars.push({ label: 'One CPU core', value: comparison.cpu.rate, reference: true });
    if (comparison && outline.unit === 'B/s')
      bars.push({ label: 'This GPU, copying', value: comparison.copyRate, reference: true });
    return bars;
  }, [records, outline, numbered]);
  return rows.some(({ value }) => value) ? <Bars title={title} unit={outline.unit} rows={rows} /> : null;
}
