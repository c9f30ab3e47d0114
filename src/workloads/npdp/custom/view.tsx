import { type ReactElement, useMemo, useState } from 'react';
import { toCsv } from '../../../format/csv';
import { formatNumber } from '../../../format/units';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { Nesting } from '../template/Nesting';
import { type Interval, TableView } from '../template/TableView';
import type { Answer, Params, Picture } from './index';

const SHOWN_VALUES = 200;

export default function RecurrenceView({ params, picture, answer }: ViewProps<Params, Answer, Picture>): ReactElement {
  const [pointed, setPointed] = useState<Interval>();
  const { values, letters, table } = picture ?? {};
  const { extraPoints } = params;
  const intervals = useMemo(() => answer?.steps.map(({ i, j }): Interval => [i, j]), [answer]);
  const ticks = useMemo(
    () =>
      values?.map((value, at) => ({
        at: at + extraPoints / 2,
        text: letters ? String.fromCodePoint(value) : formatNumber(value),
      })) ?? [],
    [values, letters, extraPoints],
  );
  if (!values) return <p className="empty">Give a list of numbers, or a text.</p>;
  const save = (): void => {
    const rows = answer!.steps.map(({ i, j, goal, option }) => [i, j, goal, option]);
    download('solution.csv', toCsv(['i', 'j', 'goal', 'option'], rows), 'text/csv');
  };
  return (
    <div className="stack">
      {intervals ? (
        <figure className="stack">
          <Nesting
            label="The intervals of the solution"
            points={values.length + extraPoints}
            intervals={intervals}
            pointed={pointed}
            ticks={ticks}
          />
          <figcaption className="row spread">
            <span className="caption">The traced solution. A bar is made of what lies under it.</span>
            <button type="button" className="small" onClick={save}>
              Save as CSV
            </button>
          </figcaption>
        </figure>
      ) : (
        <p className="empty">
          <span className="mono npdp-text">
            {ticks
              .slice(0, SHOWN_VALUES)
              .map(({ text }) => text)
              .join(letters ? '' : ' ')}
            {values.length > SHOWN_VALUES && ' …'}
          </span>
          <br />
          Run to fill the table and trace the solution.
        </p>
      )}
      {table && (
        <TableView table={table} solution={intervals} name={([i, j]) => `Cell (${i}, ${j})`} onPoint={setPointed} />
      )}
    </div>
  );
}
