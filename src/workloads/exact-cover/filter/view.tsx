import type { ReactElement } from 'react';
import { formatCount } from '../../../format/units';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { type Answer, type Picture, hex } from './picture';

const [WIDTH, TOP, ROW, BOX] = [440, 24, 21, 96];
const [FLAG, OFFSET, MOVES, OUTPUT] = [120, 166, 190, WIDTH - BOX];

function Box({ x, row, label, lit }: { x: number; row: number; label: string; lit: boolean }): ReactElement {
  return (
    <g transform={`translate(${x} ${TOP + row * ROW})`}>
      <rect width={BOX} height={ROW - 3} rx={3} fill={lit ? 'var(--accent-soft)' : 'var(--sunken)'} />
      <text x={BOX / 2} y={13} textAnchor="middle" className="mono" fill={lit ? 'var(--text)' : 'var(--muted)'}>
        {label.length > 12 ? `${label.slice(0, 11)}…` : label}
      </text>
    </g>
  );
}

export default function FilterView({ picture, answer }: ViewProps<unknown, Answer, Picture>): ReactElement | null {
  if (!picture) return null;
  const { rows, used, ran } = picture;
  if (!rows.length) return <p className="empty">The list is empty.</p>;
  const middle = (row: number): number => TOP + row * ROW + 9;
  const save = (): void =>
    download(
      'kept.txt',
      Array.from<number | string, string>(
        answer!.values,
        (value) => `${typeof value === 'number' ? hex(value) : value}\n`,
      ).join(''),
    );
  return (
    <figure className="stack">
      <svg
        className="picture"
        style={{ maxWidth: 520 }}
        viewBox={`0 0 ${WIDTH} ${TOP + rows.length * ROW}`}
        fontSize={11}
        role="img"
        aria-label={`Of the first ${rows.length} entries, ${rows.filter(({ survives }) => survives).length} survive and move to the front.`}
      >
        {Object.entries({ Input: BOX / 2, Flag: FLAG, Offset: OFFSET, Output: OUTPUT + BOX / 2 }).map(([title, x]) => (
          <text key={title} x={x} y={14} textAnchor="middle" fill="var(--muted)">
            {title}
          </text>
        ))}
        {rows.map(({ label, survives, place }, row) => {
          const offset = rows.slice(0, row).filter((earlier) => earlier.survives).length;
          const target = ran ? place : survives ? offset : undefined;
          const shown = target !== undefined && target < rows.length;
          const stroke = survives && target === offset ? 'var(--accent)' : 'var(--warn)';
          const bend = (MOVES + OUTPUT) / 2;
          return (
            <g key={row}>
              <Box x={0} row={row} label={label} lit={survives} />
              <g textAnchor="middle" fill={survives ? 'var(--text)' : 'var(--muted)'} fontWeight={survives ? 600 : 400}>
                <text x={FLAG} y={middle(row) + 4}>
                  {Number(survives)}
                </text>
                <text x={OFFSET} y={middle(row) + 4}>
                  {offset}
                </text>
              </g>
              {shown && (
                <>
                  <path
                    d={`M${MOVES} ${middle(row)}C${bend} ${middle(row)} ${bend} ${middle(target)} ${OUTPUT - 4} ${middle(target)}`}
                    fill="none"
                    stroke={stroke}
                    strokeWidth={1.5}
                    strokeDasharray={ran ? undefined : '3 3'}
                  />
                  <Box x={OUTPUT} row={target} label={label} lit />
                </>
              )}
              {!shown && (survives || target !== undefined) && (
                <text x={MOVES} y={middle(row) + 4} fill="var(--warn)">
                  {target === undefined ? 'not at the start of the output' : `went to place ${formatCount(target)}`}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      <figcaption className="caption">
        The start of the list. A flag is 1 where the entry has nothing in common with{' '}
        <span className="mono">{used}</span>, and an offset is the sum of the flags above it. Lines show{' '}
        {ran ? 'where this run put each survivor.' : 'where a stable filter will put each survivor.'}
      </figcaption>
      {answer && (
        <div className="row">
          <button className="small" onClick={save}>
            {answer.values.length < answer.kept
              ? `Save the first ${formatCount(answer.values.length)}`
              : 'Save the survivors'}
          </button>
        </div>
      )}
    </figure>
  );
}
