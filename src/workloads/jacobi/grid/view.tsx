import { type KeyboardEvent, type PointerEvent, type ReactElement, useRef, useState } from 'react';
import { formatCount, formatNumber } from '../../../format/units';
import { Presented } from '../../../ui/Presented';
import { ARROWS } from '../../../ui/arrows';
import type { ViewProps } from '../../../ui/view';
import type { Params } from './params';
import type { Answer, Picture } from './run';
import { MAX_STROKES, type Stroke, TOOLS, type Tool } from './strokes';
import './view.css';

type PlatePoint = [number, number];

/** The heat map has the same colours in both themes, and so have these. */
const INKS: Record<Tool, string> = {
  hot: '#ffe68c',
  cold: '#b8ebff',
  wall: '#8b93a1',
  source: '#d95c0d',
  sink: '#146bcc',
  erase: '#0f121a',
};
const KEY_STEP = 0.025;
/** Shorter moves wait to be joined to the next, which keeps links short. */
const MIN_MOVE = 0.008;

function onPlate(share: number): number {
  return Math.round(1000 * Math.min(1, Math.max(0, share))) / 1000;
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): PlatePoint {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return [onPlate((clientX - left) / width), onPlate((clientY - top) / height)];
}

function Mark({ tool, radius, line: [x1, y1, x2, y2] }: Stroke): ReactElement {
  return <line {...{ x1, y1, x2, y2 }} stroke={INKS[tool]} strokeWidth={2 * radius} />;
}

export default function View({
  params,
  picture,
  discard,
  run,
  send,
}: ViewProps<Params, Answer, Picture>): ReactElement {
  const [tool, setTool] = useState<Tool>('hot');
  const [radius, setRadius] = useState(0.025);
  const [brush, setBrush] = useState<PlatePoint>();
  const pen = useRef<PlatePoint>(undefined);
  const full = params.strokes.length >= MAX_STROKES;
  const largest = formatNumber(Math.max(1, picture?.largest ?? 1), 2);

  const paint = (from: PlatePoint, to: PlatePoint): void => {
    if (!full) send({ tool, radius, line: [...from, ...to], at: 0 } satisfies Stroke);
  };
  const press = (event: PointerEvent): void => {
    if (event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pen.current = pointOf(event);
    paint(pen.current, pen.current);
  };
  const move = (event: PointerEvent): void => {
    const [from, to] = [pen.current, pointOf(event)];
    setBrush(to);
    if (!from || Math.hypot(to[0] - from[0], to[1] - from[1]) < MIN_MOVE) return;
    paint(from, to);
    pen.current = to;
  };
  const type = (event: KeyboardEvent): void => {
    const from = brush ?? [0.5, 0.5];
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== ' ') return;
    event.preventDefault();
    const to = from.map((share, axis) => onPlate(share + KEY_STEP * (arrow?.[axis] ?? 0))) as PlatePoint;
    setBrush(to);
    if (!arrow || event.shiftKey) paint(from, to);
  };
  const clear = (): void => {
    discard('the plate', { params: { strokes: [] } });
    run();
  };

  return (
    <div className="stack" data-board>
      <div className="row plate-tools" role="group" aria-label="Brush">
        {(Object.keys(TOOLS) as Tool[]).map((each) => (
          <button key={each} className="small" aria-pressed={each === tool} onClick={() => setTool(each)}>
            <i style={{ background: INKS[each] }} /> {TOOLS[each].title}
          </button>
        ))}
        <label className="row caption">
          Size
          <input
            type="range"
            min={0.005}
            max={0.1}
            step={0.005}
            value={radius}
            onChange={({ target }) => setRadius(target.valueAsNumber)}
          />
        </label>
        <button className="quiet small" disabled={!params.strokes.length} onClick={clear}>
          Clear
        </button>
      </div>
      <div
        className="plate"
        role="application"
        aria-label="The plate"
        aria-describedby="plate-help"
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={move}
        onLostPointerCapture={() => (pen.current = undefined)}
        onPointerLeave={() => setBrush(undefined)}
        onKeyDown={type}
      >
        <Presented label="The heat map" />
        <svg viewBox="0 0 1 1" aria-hidden>
          {!picture && <rect width={1} height={1} fill={INKS.erase} />}
          {!picture && params.strokes.map((stroke, index) => <Mark key={index} {...stroke} />)}
          {brush && (
            <circle
              cx={brush[0]}
              cy={brush[1]}
              r={radius}
              fill={INKS[tool]}
              fillOpacity={0.5}
              stroke="#fff"
              strokeWidth={0.003}
            />
          )}
        </svg>
      </div>
      <div className="row caption">
        −{largest} <span className="plate-scale" /> {largest}
      </div>
      <p id="plate-help" className="caption">
        {full
          ? `The plate holds ${formatCount(MAX_STROKES)} strokes. Clear it to paint again.`
          : 'Drag to paint. Hot, cold and walls hold cells at 1, −1 and 0. Arrow keys move the brush; Space or Shift paints.'}
      </p>
    </div>
  );
}
