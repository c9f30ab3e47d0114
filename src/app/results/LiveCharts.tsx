import { type ComponentProps, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { Lines, type Series } from '../../ui/Lines';
import type { Chart } from '../../workloads/workload';
import { RATE } from '../bench/traces';
import { type RunState, useBench } from '../bench/store';

const EARLIER_RUNS = 2;
const TURN_MS = 45;

/** Draws a chart a little after the one above it, so that no single task holds the page for all of them. */
function InTurn({ turn, chart }: { turn: number; chart: ComponentProps<typeof Lines> }): ReactElement | null {
  const [shown, setShown] = useState<typeof chart>();
  const latest = useRef<typeof chart>(undefined);
  useEffect(() => {
    if (!latest.current) {
      setTimeout(
        () => {
          setShown(latest.current);
          latest.current = undefined;
        },
        (turn + 0.5) * TURN_MS,
      );
    }
    latest.current = chart;
  }, [chart, turn]);
  return shown ? <Lines {...shown} /> : null;
}

/** The workload's charts and the rate. The first series of earlier runs stays on each, faintly. */
export function LiveCharts({ most = Infinity }: { most?: number }): ReactElement {
  const outline = useBench((state) => state.outline);
  const history = useBench((state) => state.history);
  const number = useBench(({ run }) => run?.number);
  const traces = useBench(({ run }) => run?.traces);
  const charts = useMemo(() => {
    const rate: Chart = {
      title: 'Rate',
      xLabel: 'Time, s',
      yLabel: outline.unit,
      series: [{ key: RATE, label: 'This run' }],
    };
    const earlier = history.filter((record) => record.run !== number).slice(-EARLIER_RUNS);
    const line = (
      from: RunState['traces'] | undefined,
      key: string,
      label: string,
      style?: Series['style'],
    ): Series[] => (from?.[key] ? [{ label, style, points: from[key].points }] : []);
    return [...(outline.charts ?? []), rate]
      .filter((chart) => chart.series.some(({ key }) => (traces?.[key]?.points.length ?? 0) > (key === RATE ? 5 : 0)))
      .map((chart) => ({
        ...chart,
        series: [
          ...chart.series.flatMap(({ key, label, style }) => line(traces, key, label, style)),
          ...earlier.flatMap((record) => line(record.traces, chart.series[0].key, `Run ${record.number}`, 'faint')),
        ],
      }));
  }, [outline, history, number, traces]);
  return (
    <>
      {charts.slice(0, most).map((chart, index) => (
        <InTurn key={chart.title} turn={index} chart={chart} />
      ))}
    </>
  );
}
