import type { ReactElement } from 'react';
import type { Hazard } from '../../agpu/report';
import { formatNumber, formatSi } from '../../format/units';
import { reproduces } from '../../lab/claim';
import { type Claim, sameProblem } from '../../lab/experiment';
import type { Result } from '../../lab/result';
import type { Place } from '../../wgsl/source';
import { mismatchesOf } from '../../workloads/check';
import { useBench } from '../bench/store';
import { debugFailure } from '../model/actions';

const MOST_PLACES = 6;

/** Leads from a fault to its lines and, with `hazards`, to the debugger. */
export function Leads({ places, hazards }: { places: Place[]; hazards?: Hazard[] }): ReactElement | null {
  const all = [...places, ...(hazards ?? []).flatMap((hazard) => hazard.places)];
  const distinct = [...new Map(all.map((place) => [`${place.file}:${place.line}`, place])).values()];
  if (!distinct.length && !hazards) return null;
  return (
    <div className="row">
      {hazards && (
        <button className="small primary" onClick={() => void debugFailure(hazards[0]?.kind)}>
          Debug this failure
        </button>
      )}
      {distinct.slice(0, MOST_PLACES).map((place, index) => (
        <button key={index} className="small" onClick={() => useBench.setState({ place: { ...place } })}>
          {place.file}, line {place.line}
        </button>
      ))}
    </div>
  );
}

/** What the link's author got, beside what this machine gets. */
export function ClaimBox({ claim }: { claim: Claim }): ReactElement {
  const result = useBench(({ run, experiment }) =>
    run && sameProblem(run.experiment, experiment) ? run.result : undefined,
  );
  const theirs = `${formatSi(claim.rate, claim.unit)} on ${claim.machine}`;
  if (!result?.digest || !result.timing || result.shrunk) {
    return (
      <p className="callout">
        The author got “{claim.summary}”, at {theirs}.{' '}
        {result?.shrunk
          ? 'Without a GPU it ran smaller here, so the answers cannot be compared.'
          : 'Press Run to see whether your GPU agrees.'}
      </p>
    );
  }
  if (!reproduces({ digest: result.digest, fingerprint: result.fingerprint }, claim)) {
    return (
      <p className="callout bad">
        <b>Not reproduced.</b> The author got “{claim.summary}” on {claim.machine}.
      </p>
    );
  }
  const timed = result.status === 'right' && result.timing.clock !== 'model' && claim.rate > 0;
  return (
    <p className="callout good">
      <b>Reproduced.</b>{' '}
      {timed && `Your GPU runs it at ${formatNumber(result.timing.rate / claim.rate)}× the author’s rate, ${theirs}.`}
    </p>
  );
}

/** Why a result is not right: its message, its hazards, and the first differences. */
export function Findings({ result }: { result: Result }): ReactElement | null {
  if (result.status === 'right' || result.status === 'stopped') return null;
  const mismatches = result.status === 'wrong' ? mismatchesOf(result.check) : [];
  const places = result.status === 'wrong' ? [] : (result.diagnostics ?? []);
  const debuggable = result.status === 'wrong' || result.hazards.length > 0;
  const messages = new Set([result.message, ...result.hazards.map(({ message }) => message)]);
  return (
    <div className="stack">
      {[...messages].map((message) => (
        <p key={message} className={`callout ${result.status === 'refused' ? 'warn' : 'bad'}`}>
          {message}
        </p>
      ))}
      <Leads places={places} hazards={debuggable ? result.hazards : undefined} />
      {mismatches.length > 0 && (
        <table className="mismatches" aria-label="First mismatches">
          <thead>
            <tr>
              <th>Where</th>
              <th>Expected</th>
              <th>Actual</th>
            </tr>
          </thead>
          <tbody>
            {mismatches.map(({ at, expected, actual }, index) => (
              <tr key={index}>
                <td>{at}</td>
                <td className="mono">{expected}</td>
                <td className="mono bad">{actual}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
