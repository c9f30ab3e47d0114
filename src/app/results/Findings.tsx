import type { ReactElement } from 'react';
import { formatNumber, formatSi } from '../../format/units';
import { reproduces } from '../../lab/claim';
import { type Claim, sameProblem } from '../../lab/experiment';
import type { Result } from '../../lab/result';
import type { Place } from '../../wgsl/source';
import { useBench } from '../bench/store';
import { DebugButton } from '../model/DebugButton';

export function PlaceLink({ place }: { place: Place }): ReactElement {
  return (
    <button className="small" onClick={() => useBench.setState({ place: { ...place } })}>
      {place.file}, line {place.line}
    </button>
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
  const mismatches = result.status === 'wrong' ? (result.check.mismatches ?? []) : [];
  const places = [
    ...(result.status === 'wrong' ? [] : (result.diagnostics ?? [])),
    ...result.hazards.flatMap((hazard) => hazard.places),
  ];
  const distinct = [...new Map(places.map((place) => [`${place.file}:${place.line}`, place])).values()];
  const messages = new Set([result.message, ...result.hazards.map(({ message }) => message)]);
  return (
    <div className="stack">
      {[...messages].map((message) => (
        <p key={message} className={`callout ${result.status === 'refused' ? 'warn' : 'bad'}`}>
          {message}
        </p>
      ))}
      {distinct.length > 0 && (
        <div className="row">
          {distinct.slice(0, 6).map((place, index) => (
            <PlaceLink key={index} place={place} />
          ))}
        </div>
      )}
      {(result.status === 'wrong' || result.hazards.length > 0) && (
        <div className="row">
          <DebugButton hazards={result.hazards} />
        </div>
      )}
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
