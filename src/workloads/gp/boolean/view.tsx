import { type ReactElement, useCallback } from 'react';
import { formatCount } from '../../../format/units';
import { Canvas } from '../../../ui/Canvas';
import { download } from '../../../ui/download';
import { colour } from '../../../ui/theme';
import type { ViewProps } from '../../../ui/view';
import { TreeDrawing } from './TreeDrawing';
import type { Params } from './params';
import type { Picture } from './picture';
import type { Answer } from './run';

const WIDTH = 512;

function CaseMap({ map: { width, cells, whole, byAddress }, nodes }: Picture): ReactElement {
  const rows = Math.ceil(cells.length / width);
  const [cellWidth, cellHeight] = [WIDTH / width, Math.min(18, Math.floor(128 / rows))];
  const scored = nodes !== undefined;
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      const fills = (scored ? ['accent-soft', 'accent', 'series-1'] : ['sunken', 'muted']).map(colour);
      const gap = cellWidth >= 4 ? 0.7 : -0.3;
      cells.forEach((cell, index) => {
        context.fillStyle = fills[cell];
        context.fillRect(
          (index % width) * cellWidth,
          Math.floor(index / width) * cellHeight,
          cellWidth - gap,
          cellHeight - 0.7,
        );
      });
    },
    [cells, width, cellWidth, cellHeight, scored],
  );
  const which = `${whole ? 'all' : 'a sample of'} ${formatCount(cells.length)} cases`;
  const wrong = formatCount(cells.filter((cell) => cell === 2).length);
  const label = scored
    ? `Its output on ${which}: ${wrong === '0' ? 'none is wrong' : `${wrong} wrong, in orange`}`
    : `The wanted output on ${which}, filled where it is 1`;
  return (
    <figure>
      <Canvas label={label} width={WIDTH} height={rows * cellHeight} draw={draw} />
      <figcaption className="caption">
        {label}.{byAddress && ' Each row is one address.'}
      </figcaption>
    </figure>
  );
}

export default function View({ picture, answer }: ViewProps<Params, Answer, Picture>): ReactElement | null {
  if (!picture) return null;
  return (
    <div className="stack">
      {picture.nodes ? (
        <TreeDrawing nodes={picture.nodes} inputs={picture.inputs} />
      ) : (
        <p className="empty">Press Run, and the best tree of each generation appears here.</p>
      )}
      <CaseMap {...picture} />
      {answer && (
        <details>
          <summary>{answer.solved ? 'The solution' : 'The best program'} as text</summary>
          <div className="stack">
            <pre style={{ whiteSpace: 'pre-wrap' }}>{answer.program}</pre>
            <div className="row">
              <button className="small" onClick={() => download('program.txt', `${answer.program}\n`)}>
                Save the program
              </button>
            </div>
          </div>
        </details>
      )}
    </div>
  );
}
