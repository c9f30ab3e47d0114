import { type ReactElement, use, useEffect, useState } from 'react';
import { formatNumber, formatSi } from '../../../format/units';
import type { Peaks } from '../../../lab/timing/peaks';
import { Lines, type Series } from '../../../ui/Lines';
import { Table } from '../../../ui/Table';
import { detectedGpu } from '../../state/find-gpu';
import { notifyError } from '../../state/notices';
import { useProgress } from '../../state/progress';
import { isBusy, useWorkbench } from '../../state/workbench';
import { inWorker } from '../../state/worker-client';

const ROOF_COLOUR = 7;

export default function RooflineTab(): ReactElement {
  const { kind, name } = use(detectedGpu);
  const busy = useWorkbench(isBusy);
  const runs = useProgress((state) => state.runs).filter(({ machine }) => machine === name);
  const [peaks, setPeaks] = useState<Peaks>();
  // Measuring during a run would spoil both figures.
  useEffect(() => void (busy || inWorker((api) => api.peaks()).then(setPeaks, notifyError)), [busy]);
  if (kind === 'model')
    return <p className="empty">A roofline is made of a GPU’s measured peaks, and this browser offers no GPU.</p>;
  if (!peaks) return <p className="empty">Measuring this GPU’s peaks{busy && ' once the run has ended'}…</p>;
  const { copyRate, arithmeticRate } = peaks;
  const ridge = arithmeticRate / copyRate;
  const roofAt = (intensity: number): number => Math.min(arithmeticRate, intensity * copyRate);
  const sides = [ridge / 10, ridge * 10, ...runs.map(({ intensity }) => intensity)].map(Math.log10);
  const corners = [10 ** Math.floor(Math.min(...sides)), ridge, 10 ** Math.ceil(Math.max(...sides))];
  const series: Series[] = [
    { label: 'The roof', colour: ROOF_COLOUR, points: corners.map((x) => ({ x, y: roofAt(x) })) },
    ...runs.map(({ label, intensity, rate }, colour): Series => ({
      label,
      colour,
      style: 'dots',
      points: [{ x: intensity, y: rate }],
    })),
  ];
  return (
    <div className="stack results">
      <Lines
        title={`Roofline of ${name}`}
        xLabel="Operations per byte"
        yLabel="Operations/s"
        series={series}
        logX
        logY
        height={300}
      />
      <p className="caption">
        Measured here: {formatSi(copyRate, 'B/s')} copying and {formatSi(arithmeticRate, 'FLOP/s')}. Below{' '}
        {formatNumber(ridge)} operations per byte, memory is the limit. Data that fits in a cache can rise above the
        slope.
      </p>
      {runs.length ? (
        <Table
          aria-label="Your runs"
          head={['Run', 'Limit', 'Share of the roof']}
          classes={['', '', 'number']}
          rows={runs.map(({ label, intensity, rate }) => [
            label,
            intensity < ridge ? 'memory' : 'arithmetic',
            `${formatNumber((100 * rate) / roofAt(intensity), 2)}%`,
          ])}
        />
      ) : (
        <p className="empty">
          Right runs appear here if their operations are known: a reduction, or a playground with Operations set.
        </p>
      )}
    </div>
  );
}
