import type { ReactElement } from 'react';
import { Bars } from '../../ui/Bars';
import { Lines } from '../../ui/Lines';
import { useBench } from '../bench/store';

const SERIES = [{ label: '', points: [1, 2].map((x) => ({ x, y: x })) }];
const ROWS = [{ label: '', value: 1 }];

/** The first chart takes several times as long to draw as the next. It is drawn unseen before the first run, not in the middle of it. */
export function Rehearsal(): ReactElement | null {
  if (useBench(({ run }) => run !== undefined)) return null;
  return (
    <div className="visually-hidden" aria-hidden inert>
      <div style={{ width: 300 }}>
        <Lines title="" xLabel="x" yLabel="y" series={SERIES} />
        <Bars title="" unit="x" rows={ROWS} />
      </div>
    </div>
  );
}
