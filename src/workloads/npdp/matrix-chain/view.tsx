import { type ReactElement, useMemo, useState } from 'react';
import { formatCount, formatNumber } from '../../../format/units';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { Nesting } from '../template/Nesting';
import { type Interval, TableView } from '../template/TableView';
import type { Answer, Params, Picture } from './index';

const SHOWN_CHARACTERS = 4000;

function Figures({ cost, leftToRight }: Answer): ReactElement {
  const ratio = Number(cost) ? Number(leftToRight) / Number(cost) : 1;
  const figures = {
    'Best order': formatCount(BigInt(cost)),
    'Left to right': formatCount(BigInt(leftToRight)),
    Saving: cost === leftToRight ? 'none' : `${formatNumber(100 - 100 / ratio, 4)}% (${formatNumber(ratio)}×)`,
  };
  return (
    <dl className="figures">
      {Object.entries(figures).map(([term, figure]) => (
        <div key={term}>
          <dt className="caption">{term}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export default function ChainView({ picture, answer }: ViewProps<Params, Answer, Picture>): ReactElement {
  const [pointed, setPointed] = useState<Interval>();
  const { dimensions, splits, table } = picture ?? {};
  const intervals = useMemo(() => splits?.map(([i, , j]): Interval => [i, j]), [splits]);
  const ticks = useMemo(() => dimensions?.map((size, at) => ({ at, text: String(size) })) ?? [], [dimensions]);
  if (!dimensions) return <p className="empty">Give a chain of dimensions, such as 30 35 15 5.</p>;
  const shapes = dimensions.slice(1, 13).map((columns, at) => `${dimensions[at]}×${columns}`);
  return (
    <div className="stack">
      {answer ? (
        <Figures {...answer} />
      ) : (
        <p className="empty">
          {shapes.join(' · ')}
          {dimensions.length > 13 && ' …'}
          <br />
          Run to find the order with the fewest multiplications.
        </p>
      )}
      {answer && intervals && (
        <>
          <figure>
            <Nesting
              label="The products of the best order"
              points={dimensions.length}
              intervals={intervals}
              pointed={pointed}
              ticks={ticks}
            />
            <figcaption className="caption">
              A bar is a product of what lies under it. The numbers are the dimensions.
            </figcaption>
          </figure>
          <pre className="npdp-text" tabIndex={0} role="group" aria-label="The best order">
            {answer.order.slice(0, SHOWN_CHARACTERS)}
            {answer.order.length > SHOWN_CHARACTERS && ' …'}
          </pre>
          <div className="row">
            <button type="button" className="small" onClick={() => download('order.txt', `${answer.order}\n`)}>
              Save the order
            </button>
          </div>
        </>
      )}
      {table && (
        <TableView table={table} solution={intervals} name={([i, j]) => `A${i + 1} to A${j}`} onPoint={setPointed} />
      )}
    </div>
  );
}
