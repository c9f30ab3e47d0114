import { type ReactElement, useState } from 'react';
import { seriesColour } from '../../ui/theme';
import type { ViewProps } from '../../ui/view';
import { DIAGRAMS, LANES, WARP, finalOrder } from './diagram';

const [LEFT, WIDTH, TOP, ROW, CELL] = [0, 400, 20, 54, 22];

const centre = (index: number, count: number): number => LEFT + ((index + 0.5) * WIDTH) / count;
const warpColour = (lane: number): string => seriesColour(Math.floor(lane / WARP));

export default function ReductionView({ variant }: ViewProps): ReactElement | null {
  const [round, setRound] = useState(1);
  const diagram = DIAGRAMS[variant];
  if (!diagram) return null;
  const { items, rounds } = diagram;
  const order = finalOrder(diagram);
  const inOrder = order.every((item, index) => item === index);
  const cell = (index: number, count: number, y: number, fill: string): ReactElement => (
    <rect
      key={index}
      x={centre(index, count) - WIDTH / count / 2 + 1}
      y={y}
      width={WIDTH / count - 2}
      height={CELL}
      rx={3}
      fill={fill}
    />
  );
  return (
    <figure className="stack">
      <svg
        className="picture"
        viewBox={`0 0 ${WIDTH} ${TOP + rounds.length * ROW + CELL + 2}`}
        role="img"
        aria-label={`Which lanes touch which words. ${rounds[round].caption}`}
      >
        <text x={0} y={12} fontSize={11} fill="var(--muted)">
          Input, in global memory
        </text>
        {Array.from({ length: items }, (_, index) => cell(index, items, TOP, 'var(--line)'))}
        {rounds.map(({ moves }, row) => {
          const y = TOP + (row + 1) * ROW;
          const now = row === round;
          return (
            <g key={row}>
              {Array.from({ length: LANES }, (_, word) => cell(word, LANES, y, 'var(--sunken)'))}
              {moves.map(({ lane, from, to }) => (
                <g key={lane}>
                  {from.map((word) => (
                    <line
                      key={word}
                      x1={centre(word, row ? LANES : items)}
                      y1={y - ROW + CELL}
                      x2={centre(to, LANES)}
                      y2={y}
                      stroke={warpColour(lane)}
                      strokeWidth={now ? 2 : 1}
                      opacity={now ? 1 : 0.35}
                    />
                  ))}
                  <g opacity={now ? 0.45 : 0.15}>{cell(to, LANES, y, warpColour(lane))}</g>
                  <text
                    x={centre(to, LANES)}
                    y={y + 15}
                    textAnchor="middle"
                    fontSize={11}
                    fontWeight={now ? 600 : 400}
                    fill="var(--text)"
                  >
                    {lane}
                  </text>
                </g>
              ))}
            </g>
          );
        })}
      </svg>
      <label className="row">
        Round
        <input
          type="range"
          min={0}
          max={rounds.length - 1}
          value={round}
          onChange={({ target }) => setRound(Number(target.value))}
        />
        {round}
      </label>
      <figcaption>
        <p>{rounds[round].caption}</p>
        <p className="caption">
          A workgroup of {LANES} lanes in two warps, a colour each. Each number says which lane writes that{' '}
          {rounds[round].memory === 'workgroup' ? 'word' : 'register'}. Items meet{' '}
          {inOrder
            ? 'in their own order, so any associative operator works.'
            : `in the order ${order.slice(0, 6).join(', ')}…, so the operator must commute.`}
        </p>
      </figcaption>
    </figure>
  );
}
