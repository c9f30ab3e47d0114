import { type ReactElement, useState } from 'react';
import { formatCount, formatSi } from '../../../format/units';
import { download } from '../../../ui/download';
import type { Change, ViewProps } from '../../../ui/view';
import { solvedGrid } from './input/sudoku';
import type { Params } from './params';
import type { Answer, Picture } from './picture';
import { Frontier, Langford, Options, Queens } from './view/Drawings';
import { Board, Sudoku } from './view/Editors';
import './view/view.css';

export default function CoverView(props: ViewProps<Params, Answer, Picture>): ReactElement | null {
  const { params, input, picture, answer, running, change, discard } = props;
  const [chosen, setChosen] = useState(0);
  if (!picture) return null;
  const { puzzle, alphabet, search } = picture;
  const listed = !running && answer?.solutions.length ? answer.solutions : undefined;
  const solutions = listed ?? search?.solutions ?? [];
  const index = running ? solutions.length - 1 : Math.min(chosen, solutions.length - 1);
  const solution = solutions[index] ?? [];
  const savable = listed !== undefined || (puzzle === 'sudoku' && answer !== undefined && solution.length > 0);
  const write = (options: string[]): string =>
    puzzle === 'sudoku'
      ? solvedGrid(options)
      : `${options.join(puzzle === 'words' || puzzle === 'masks' ? ' ' : '\t')}\n`;
  const save = (): void =>
    download('solutions.txt', (listed ?? [solution]).map(write).join(puzzle === 'sudoku' ? '\n' : ''));
  // A grid that came from a file goes on as the puzzle's own once it is edited.
  const withGrid = (grid: string): Change<Params> => ({ params: { puzzle: 'sudoku', grid }, input: input && null });

  return (
    <div className="stack" data-board={puzzle === 'pentominoes' || puzzle === 'sudoku' || undefined}>
      {puzzle === 'pentominoes' ? (
        <Board
          board={params.board}
          refused={picture.refusedBoard}
          solution={solution}
          onChange={(board) => change({ params: { board } })}
        />
      ) : puzzle === 'sudoku' ? (
        <Sudoku
          grid={(input && picture.grid) || params.grid}
          solution={solution}
          onChange={(grid) => (input ? discard(input.name, withGrid(grid)) : change(withGrid(grid)))}
          onReplace={(grid) => discard('the grid', withGrid(grid))}
        />
      ) : puzzle === 'queens' ? (
        <Queens n={params.n} solution={solution} />
      ) : puzzle === 'langford' ? (
        <Langford n={params.n} solution={solution} />
      ) : (
        <Options solution={solution} alphabet={alphabet} masks={puzzle === 'masks'} />
      )}
      {!search && puzzle === 'dlx' && <p className="empty">Solutions appear here as they are found.</p>}
      {!running && (savable || solutions.length > 1) && (
        <div className="row">
          {solutions.length > 1 && (
            <label className="row">
              {listed ? 'Solution' : 'Sample'}
              <input
                type="range"
                min={0}
                max={solutions.length - 1}
                value={index}
                onChange={({ target }) => setChosen(Number(target.value))}
              />
              {formatCount(index + 1)} of {formatCount(solutions.length)}
            </label>
          )}
          {savable && (
            <button className="small" onClick={save}>
              {listed ? 'Save the solutions' : 'Save this solution'}
            </button>
          )}
        </div>
      )}
      {search && (
        <>
          <dl className="figures">
            <div>
              <dt className="caption">{running ? 'Solutions so far' : 'Solutions'}</dt>
              <dd>{formatCount(BigInt(search.count))}</dd>
            </div>
            <div>
              <dt className="caption">Nodes</dt>
              <dd>{formatSi(search.nodes)}</dd>
            </div>
          </dl>
          <Frontier now={search.frontier} peak={search.peak} />
          <p className="caption">{search.method}</p>
        </>
      )}
    </div>
  );
}
