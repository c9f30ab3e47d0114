import { type KeyboardEvent, type PointerEvent, type ReactElement, useCallback, useEffect, useState } from 'react';
import { formatCount, formatNumber } from '../../../format/units';
import { Canvas } from '../../../ui/Canvas';
import { ARROWS } from '../../../ui/arrows';
import { colour } from '../../../ui/theme';
import { type TablePicture, pointAt, stepOf } from './table-picture';
import './view.css';

const SIZE = 300;
const MARGIN = 16;
const REPLAY_MS = 2500;

export type Interval = [i: number, j: number];

interface Props {
  table: TablePicture;
  /** The intervals of the solution. */
  solution?: Interval[];
  /** What an interval is in the workload's terms: "Matrices 3 to 9". */
  name(interval: Interval): string;
  onPoint?(interval: Interval | undefined): void;
}

/** The steps shown so far, and a way to play them again from the start. */
function useReplay(steps: number): [number, (step: number) => void, () => void] {
  const [shown, setShown] = useState(Infinity);
  const [start, setStart] = useState<number>();
  useEffect(() => {
    if (start === undefined) return;
    const timer = setInterval(() => {
      const share = (performance.now() - start) / REPLAY_MS;
      setShown(share < 1 ? Math.ceil(share * steps) : Infinity);
      if (share >= 1) setStart(undefined);
    }, 40);
    return () => clearInterval(timer);
  }, [start, steps]);
  const show = (step: number): void => {
    setStart(undefined);
    setShown(step < steps ? step : Infinity);
  };
  return [Math.min(shown, steps), show, () => setStart(performance.now())];
}

function drawCells(
  context: CanvasRenderingContext2D,
  { points, side, values, tile }: TablePicture,
  shown: number,
): void {
  const unit = (SIZE - MARGIN) / side;
  // Shades go by rank, since costs may span many powers of ten.
  const sorted = [...new Set(values.filter(Number.isFinite))].sort((a, b) => Math.abs(a) - Math.abs(b));
  const ranks = new Map(sorted.map((value, rank) => [value, rank / Math.max(1, sorted.length - 1)]));
  const [waiting, none, filled, front] = ['sunken', 'line', 'series-0', 'series-1'].map(colour);
  // Cells that meet inside a pixel would leave a seam.
  const { a: pixels } = context.getTransform();
  const snap = (at: number): number => Math.round(at * pixels) / pixels;
  const gap = unit > 6 ? 0.6 : 0;
  const playing = shown < stepOf(tile, 0, points - 1);
  for (let row = 0; row < side; row++) {
    for (let column = row + 1; column < side; column++) {
      const value = values[row * side + column];
      const step = stepOf(tile, pointAt(points, row), pointAt(points, column));
      const rank = step <= shown ? ranks.get(value) : undefined;
      const isFront = playing && step <= shown && step > shown - Math.max(1, points / side / tile);
      context.globalAlpha = rank === undefined ? 1 : 0.25 + 0.75 * rank;
      if (rank !== undefined) context.fillStyle = isFront ? front : filled;
      else context.fillStyle = step > shown || Number.isNaN(value) ? waiting : none;
      const [x, y] = [snap(column * unit), snap(MARGIN + row * unit)];
      context.fillRect(x, y, snap((column + 1) * unit) - x - gap, snap(MARGIN + (row + 1) * unit) - y - gap);
    }
  }
  context.globalAlpha = 1;
}

/** The table as it fills. Pointing at a cell shows the row and column that it depends on. */
export function TableView({ table, solution, name, onPoint }: Props): ReactElement {
  const { points, side, values, tile } = table;
  const steps = stepOf(tile, 0, points - 1);
  const [shown, show, replay] = useReplay(steps);
  const [pointed, setPointed] = useState<[number, number]>();
  const place = pointed && pointed[1] < side ? pointed : undefined;
  const unit = (SIZE - MARGIN) / side;

  const point = (to?: [number, number]): void => {
    const inside = to && to[0] >= 0 && to[0] < to[1] && to[1] < side ? to : undefined;
    if (String(inside) === String(place)) return;
    setPointed(inside);
    onPoint?.(inside && [pointAt(points, inside[0]), pointAt(points, inside[1])]);
  };
  const onPointerMove = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    point([
      Math.floor((((clientY - top) * SIZE) / width - MARGIN) / unit),
      Math.floor(((clientX - left) * SIZE) / width / unit),
    ]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = ARROWS[event.key];
    if (!move) return;
    event.preventDefault();
    const [row, column] = place ? [place[0] + move[1], place[1] + move[0]] : [0, side - 1];
    if (row >= 0 && row < column && column < side) point([row, column]);
  };

  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      drawCells(context, table, shown);
      const centre = (at: number): number => (0.5 + (at * (side - 1)) / (points - 1)) * unit;
      context.fillStyle = colour('text');
      context.beginPath();
      for (const [i, j] of shown === steps ? (solution ?? []) : []) {
        if ((j - i) * side < points) continue;
        const radius = Math.min(3, Math.max(1, unit / 4));
        context.rect(centre(j) - radius - 0.3, MARGIN + centre(i) - radius - 0.3, 2 * radius, 2 * radius);
      }
      context.fill();
      if (place) {
        const [row, column] = place;
        context.globalAlpha = 0.85;
        context.fillStyle = colour('series-1');
        context.fillRect((row + 1) * unit, MARGIN + row * unit, (column - row - 1) * unit, unit);
        context.fillStyle = colour('series-2');
        context.fillRect(column * unit, MARGIN + (row + 1) * unit, unit, (column - row - 1) * unit);
        context.globalAlpha = 1;
        context.strokeStyle = colour('text');
        context.lineWidth = 1.5;
        context.strokeRect(column * unit, MARGIN + row * unit, unit, unit);
      }
      context.fillStyle = colour('muted');
      context.font = `11px ${colour('sans')}`;
      context.fillText('i = 0', 0, MARGIN - 5);
      context.textAlign = 'right';
      context.fillText(`j = ${formatCount(points - 1)}`, SIZE - MARGIN, MARGIN - 5);
      context.fillText(`i = ${formatCount(points - 2)}`, SIZE - MARGIN - 2 * unit - 12, SIZE - unit);
    },
    [table, shown, steps, solution, place, points, side, unit],
  );

  let readout = `The table${side < points ? ', sampled' : ''}. A stronger colour is further from zero, grey cells have no solution${solution ? ', and dots mark the solution' : ''}. Point at a cell, or use the arrow keys.`;
  if (place) {
    const [i, j] = place.map((index) => pointAt(points, index));
    const value = values[place[0] * side + place[1]];
    const worth = Number.isNaN(value)
      ? 'not filled yet'
      : Number.isFinite(value)
        ? formatNumber(value, 6)
        : 'no solution';
    const needs = j - i > 1 ? `It depends on its row (${i}, k) and its column (k, ${j}).` : 'It is a base case.';
    readout = `${name([i, j])}: ${worth}. ${needs}`;
  }
  return (
    <figure className="stack">
      <Canvas
        label="The table of intervals"
        role="application"
        className="npdp-table"
        width={SIZE}
        height={SIZE}
        draw={draw}
        tabIndex={0}
        onPointerMove={onPointerMove}
        onPointerDown={onPointerMove}
        onPointerLeave={({ pointerType }) => pointerType !== 'touch' && point()}
        onBlur={() => point()}
        onKeyDown={onKeyDown}
      />
      <div className="row">
        <button type="button" className="small starts-motion" onClick={replay}>
          Replay the wavefront
        </button>
        <input
          type="range"
          className="npdp-slider"
          aria-label={tile > 1 ? 'Diagonals of tiles filled' : 'Diagonals filled'}
          min={0}
          max={steps}
          value={shown}
          onChange={({ target }) => show(target.valueAsNumber)}
        />
      </div>
      <figcaption className="caption npdp-readout" aria-live="polite">
        {readout}
      </figcaption>
    </figure>
  );
}
