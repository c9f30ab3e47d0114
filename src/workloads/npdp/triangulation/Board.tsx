import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  useCallback,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Canvas } from '../../../ui/Canvas';
import { ARROWS } from '../../../ui/arrows';
import type { Interval } from '../template/TableView';
import { type BoardFrame, HEIGHT, WIDTH, edgeNear, frameFor, vertexNear } from './frame';
import type { Point } from './geometry';
import { paint } from './paint';
import type { Picture } from './polygon';

/** How near a press must be to a vertex or an edge. */
const REACH = { finger: 22, other: 10 };

interface Props {
  picture: Picture;
  pointed?: Interval;
  /** Whether each click adds the next vertex. */
  drawing: boolean;
  onStart(): void;
  onFinish(): void;
  onEdit(outline: Point[]): void;
}

/** The polygon under the user's hand. It keeps its frame, so that the board does not zoom with each edit. */
interface PolygonEdit {
  outline: Point[];
  frame: BoardFrame;
  /** The picture that it started from, which stays on show until the edit has been read. */
  from: Picture;
}

function sameRing(a: Point[], b: Point[]): boolean {
  return a.length === b.length && a.every(([x, y], at) => x === b[at][0] && y === b[at][1]);
}

/** The polygon, to look at and to edit by pointer or keyboard. */
export function Board({ picture, pointed, drawing, onStart, onFinish, onEdit }: Props): ReactElement {
  const [draft, setDraft] = useState<PolygonEdit>();
  const [chosen, choose] = useState<number>();
  const [dragging, setDragging] = useState(false);
  const unsent = useRef(false);
  const fitted = useMemo(
    () => frameFor([...picture.outline, ...(picture.others ?? []).flat()], picture.yDown),
    [picture],
  );
  const isRead = useMemo(() => draft && sameRing(draft.outline, picture.outline), [draft, picture]);
  const ahead = draft && (drawing || (!isRead && (dragging || draft.from === picture)));
  const outline = ahead ? draft.outline : picture.outline;
  const frame = draft && (ahead || isRead) ? draft.frame : fitted;
  const points = useMemo(() => outline.map(frame.toBoard), [outline, frame]);
  const selected = chosen !== undefined && chosen < outline.length ? chosen : undefined;

  const edit = (next: Point[], vertex: number | undefined): void => {
    setDraft({ outline: next, frame, from: picture });
    choose(vertex);
    unsent.current = true;
  };
  const send = (): void => {
    if (!unsent.current) return;
    unsent.current = false;
    onEdit(outline);
  };
  const onBoard = ([x, y]: Point): Point =>
    frame.fromBoard([Math.min(WIDTH, Math.max(0, x)), Math.min(HEIGHT, Math.max(0, y))]);
  const insertAfter = (vertex: number, at: Point): void =>
    edit(outline.toSpliced(vertex + 1, 0, onBoard(at)), vertex + 1);
  const remove = (): void => {
    if (selected !== undefined && (drawing || outline.length > 3))
      edit(outline.toSpliced(selected, 1), Math.max(0, selected - 1));
  };
  const placeOf = ({ currentTarget, clientX, clientY }: PointerEvent): Point => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return [((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width];
  };

  const onPointerDown = (event: PointerEvent): void => {
    const at = placeOf(event);
    const reach = event.pointerType === 'touch' ? REACH.finger : REACH.other;
    const vertex = vertexNear(points, at, reach);
    if (drawing && vertex === 0 && outline.length >= 3) return onFinish();
    const edge = drawing ? outline.length - 1 : edgeNear(points, at, reach);
    if (vertex !== undefined || edge === undefined) choose(vertex);
    else insertAfter(edge, at);
    setDragging(true);
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (dragging && selected !== undefined) edit(outline.with(selected, onBoard(placeOf(event))), selected);
  };
  const onPointerUp = (): void => {
    setDragging(false);
    send();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const vertex = selected ?? 0;
    const [x, y] = points[vertex] ?? [WIDTH / 2, HEIGHT / 2];
    const [nextX, nextY] = drawing || !points.length ? [x + 40, y] : points[(vertex + 1) % points.length];
    const arrow = ARROWS[key];
    const stride = shiftKey ? 20 : 4;
    if (key === 'a') insertAfter(Math.min(vertex, outline.length - 1), [(x + nextX) / 2, (y + nextY) / 2]);
    else if (!outline.length) return;
    else if (arrow) edit(outline.with(vertex, onBoard([x + stride * arrow[0], y + stride * arrow[1]])), vertex);
    else if (key === 'n' || key === 'p')
      choose(selected === undefined ? 0 : (vertex + (key === 'n' ? 1 : outline.length - 1)) % outline.length);
    else if (key === 'Delete' || key === 'Backspace') remove();
    else if (key === 'Enter' && drawing) onFinish();
    else return;
    event.preventDefault();
  };

  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      if (ahead) return paint(context, { points, selected });
      const { others, fault, triangles, table } = picture;
      const marks = { others: others?.map((ring) => ring.map(frame.toBoard)), fault: fault && frame.toBoard(fault) };
      paint(context, {
        points,
        selected,
        triangles,
        pointed: table && pointed && pointed[1] < points.length ? pointed : undefined,
        ...marks,
      });
    },
    [ahead, points, selected, picture, pointed, frame],
  );
  const startDrawing = (): void => {
    setDraft({ outline: [], frame: frameFor([]), from: picture });
    onStart();
  };

  return (
    <figure className="stack">
      <Canvas
        label="The polygon"
        role="application"
        className="npdp-board"
        width={WIDTH}
        height={HEIGHT}
        draw={draw}
        tabIndex={0}
        onKeyUp={send}
        onPointerCancel={onPointerUp}
        {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
      />
      <div className="row spread">
        <button type="button" className="small" aria-pressed={drawing} onClick={drawing ? onFinish : startDrawing}>
          {drawing ? 'Finish the polygon' : 'Draw a new polygon'}
        </button>
        <output className="caption">
          {selected !== undefined &&
            `Vertex ${selected} at ${outline[selected].map((value) => Number(value.toPrecision(9))).join(', ')}`}
        </output>
      </div>
      <figcaption className="caption">
        {drawing ? 'Click to add each vertex, and the first one to finish.' : 'Drag a vertex, or an edge to add one.'}{' '}
        Keys: <kbd>N</kbd> and <kbd>P</kbd> choose a vertex, arrows move it, <kbd>A</kbd> adds and <kbd>Delete</kbd>{' '}
        removes one.
      </figcaption>
    </figure>
  );
}
