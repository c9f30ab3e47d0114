import { type ReactElement, useMemo } from 'react';
import { isTimed, succeeded } from '../../../lab/verdict/result';
import { type BarRow, Bars } from '../../../ui/Bars';
import { type RunRecord, useWorkbench } from '../../state/workbench';

/** Runs' rates side by side, with the CPU's and, where the rate is a bandwidth, this GPU's copy rate. On the model, their estimated times. */
export function RateBars({
  title,
  records,
  numbered,
}: {
  title: string;
  records: RunRecord[];
  numbered?: boolean;
}): ReactElement | null {
  const outline = useWorkbench((state) => state.outline);
  const onModel = records.some(({ result }) => result.timing?.clock === 'model');
  const estimatedFor = records.findLast(({ diagnosis }) => diagnosis)?.diagnosis!.gpu;
  const rows = useMemo(() => {
    const bars = records.map(({ number, name, edited, result, diagnosis }): BarRow => {
      const label = `${numbered ? `#${number} ` : ''}${name}${edited ? ', edited' : ''}`;
      if (!succeeded(result)) return { label, remark: result.status };
      if (isTimed(result) === onModel) return { label, remark: `on ${result.machine}` };
      if (!onModel) return { label, value: result.timing.rate };
      const isEstimated = diagnosis && !diagnosis.doubt && diagnosis.gpu === estimatedFor;
      return isEstimated ? { label, value: 1000 * diagnosis.estimateMs } : { label, remark: 'no estimate' };
    });
    const comparison = records.flatMap(({ result }) => (succeeded(result) && result.comparison) || []).at(-1);
    if (!comparison || onModel) return bars;
    if (comparison.cpu) bars.push({ label: 'One CPU core', value: comparison.cpu.rate, reference: true });
    if (outline.unit === 'B/s') bars.push({ label: 'This GPU, copying', value: comparison.copyRate, reference: true });
    return bars;
  }, [records, outline, numbered, onModel, estimatedFor]);
  if (!rows.some(({ value }) => value)) return null;
  return <Bars title={title} unit={onModel ? `Estimated µs on the ${estimatedFor}` : outline.unit} rows={rows} />;
}
