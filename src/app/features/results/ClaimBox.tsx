import type { ReactElement } from 'react';
import { formatNumber, formatSi } from '../../../format/units';
import type { Claim } from '../../../lab/experiment/experiment';
import { claimedRate, reproduces } from '../../../lab/verdict/claim';
import { isTimed } from '../../../lab/verdict/result';
import { useWorkbench } from '../../state/workbench';

/** What the link's author got, beside what this machine gets for the very same experiment. */
export function ClaimBox({ claim }: { claim: Claim }): ReactElement {
  const result = useWorkbench(({ run, experiment }) => (run?.experiment === experiment ? run.result : undefined));
  const variant = useWorkbench(({ experiment }) => experiment.variant);
  const rate = claimedRate(claim);
  const machine = claim.machine === 'model' ? 'the model' : claim.machine;
  const theirs = rate ? `${formatSi(rate, claim.unit)} on ${machine}` : undefined;
  if (!result?.digest) {
    const how = claim.status === 'wrong' ? `in a wrong run on ${machine}` : theirs ? `at ${theirs}` : `on ${machine}`;
    return (
      <p className="callout">
        The author got “{claim.summary}”, {how}. Press Run to see whether this machine agrees.
      </p>
    );
  }
  if (!reproduces({ digest: result.digest, fingerprint: result.fingerprint }, claim)) {
    return (
      <p className="callout bad">
        <b>Not reproduced.</b> The author got “{claim.summary}” on {machine}.
      </p>
    );
  }
  if (result.status === 'wrong') {
    return (
      <p className="callout">
        <b>Reproduced:</b> the author got the same answer from this kernel, which is wrong.
      </p>
    );
  }
  // A step that this machine cannot run falls back to another, whose speed is no match for the author's.
  const comparable =
    rate && isTimed(result) && !result.timing.upperBound && result.variant === (variant ?? result.variant);
  return (
    <p className="callout good">
      <b>Reproduced.</b>{' '}
      {comparable && `Your GPU runs it at ${formatNumber(result.timing.rate / rate)}× the author’s rate, ${theirs}.`}
    </p>
  );
}
