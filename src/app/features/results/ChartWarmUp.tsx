import type { ReactElement } from 'react';
import { Bars } from '../../../ui/Bars';
import { Lines } from '../../../ui/Lines';
import { useWorkbench } from '../../state/workbench';

const SERIES = [{ label: '', points: [1, 2].map((x) => ({ x, y: x })) }];
const ROWS = [{ label: '', value: 1 }];

/** The first chart takes several times as long to draw as the next. It is drawn unseen before the first run, not in the middle of it. */
export function ChartWarmUp(): ReactElement | null {
  if (useWorkbench(({ run }) => run !== undefined)) return null;
  return (
    <div className="visually-hidden" aria-hidden inert>
      <div style={{ width: 300 }}>
        <Lines title="" xLabel="x" yLabel="y" series={SERIES} />
        <Bars title="" unit="x" rows={ROWS} />
      </div>
    </div>
  );
}
