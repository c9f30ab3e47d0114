import type { ReactElement } from 'react';
import { formatNumber } from '../../../format/units';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { Profile } from '../Profile';
import { Shades } from '../Shades';
import type { Params } from './params';
import type { Picture } from './picture';
import type { Answer } from './run';
import '../views.css';

export default function View({
  picture,
  answer,
  running,
  change,
  run,
}: ViewProps<Params, Answer, Picture>): ReactElement | null {
  if (!picture) return null;
  const { weight } = picture;
  const solution = answer?.converged ? picture.solution : undefined;
  const tryWeight = (): void => {
    change({ params: { weight } });
    run();
  };
  return (
    <div className="stack">
      {weight !== undefined && !running && (
        <div className="row">
          <button onClick={tryWeight}>Run with a weight of {weight}</button>
        </div>
      )}
      <div className="matrix-and-vector">
        <figure>
          <Shades cells={picture.pattern} label="Where the matrix has nonzeros" />
          <figcaption className="caption">The nonzeros of A</figcaption>
        </figure>
        {solution ? (
          <Profile values={solution} label="Solution" />
        ) : picture.sample && (running || answer) ? (
          <Profile {...picture.sample} label={running ? 'x, unchecked' : 'x so far'} />
        ) : (
          <p className="empty">The solution appears here once the residual is within the tolerance.</p>
        )}
      </div>
      {solution && (
        <div className="row spread">
          <span className="caption">
            x = {Array.from(solution.subarray(0, 4), (value) => formatNumber(value, 5)).join('; ')}
            {solution.length > 4 && '; …'}
          </span>
          <button className="small" onClick={() => download('x.csv', `x\n${solution.join('\n')}\n`, 'text/csv')}>
            Save the solution
          </button>
        </div>
      )}
    </div>
  );
}
