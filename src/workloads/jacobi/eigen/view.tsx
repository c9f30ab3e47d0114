import { type ReactElement, useMemo } from 'react';
import { toCsv } from '../../../format/csv';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { Profile } from '../Profile';
import { Shades } from '../Shades';
import type { Picture } from './picture';
import type { Params } from './problem';
import type { Answer } from './run';
import '../views.css';

type Basis = NonNullable<Picture['basis']>;

function Eigenpairs({ values, basis: { vectors, n, side } }: { values: Float64Array; basis: Basis }): ReactElement {
  const first = useMemo(() => values.slice(0, n), [values, n]);
  const matrixOf = (i: number): number => Math.floor(i / n);
  const saveValues = (): void =>
    download(
      'eigenvalues.csv',
      toCsv(
        ['matrix', 'eigenvalue'],
        Array.from(values, (value, i) => [matrixOf(i) + 1, value]),
      ),
      'text/csv',
    );
  const saveVectors = (): void => {
    const lines = Array.from(values, (value, i) => {
      const start = (matrixOf(i) * side + (i % n)) * side;
      return `${matrixOf(i) + 1},${value},${Array.from(vectors.subarray(start, start + n), (entry) => entry.toPrecision(8))}\n`;
    });
    download(
      'eigenvectors.csv',
      new Blob([`matrix,eigenvalue,${Array.from(first, (_, i) => `v${i + 1}`)}\n`, ...lines]),
      'text/csv',
    );
  };
  return (
    <>
      <Profile values={first} label={values.length > n ? "The first matrix's eigenvalues" : 'The eigenvalues'} />
      <div className="row">
        <button className="small" onClick={saveValues}>
          Save the values
        </button>
        <button className="small" onClick={saveVectors}>
          Save the vectors
        </button>
      </div>
    </>
  );
}

export default function View({ picture, answer }: ViewProps<Params, Answer, Picture>): ReactElement {
  if (!picture) return <p className="empty">Press Run, and watch all but the diagonal fade, sweep by sweep.</p>;
  return (
    <div className="stack">
      <div className="film">
        {picture.frames.map((cells, sweep) => (
          <figure key={sweep}>
            <Shades cells={cells} label={sweep ? `The matrix after sweep ${sweep}` : 'The matrix as given'} />
            <figcaption className="caption">{sweep ? `Sweep ${sweep}` : 'As given'}</figcaption>
          </figure>
        ))}
      </div>
      <p className="caption">The shade shows each entry's size, on a log scale of seven powers of ten.</p>
      {answer && picture.basis && <Eigenpairs values={answer.values} basis={picture.basis} />}
    </div>
  );
}
