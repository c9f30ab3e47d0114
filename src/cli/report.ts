import { formatCount, formatDuration, formatNumber, formatSi } from '../format/units';
import type { Claim } from '../lab/experiment/experiment';
import { claimedRate, reproduces } from '../lab/verdict/claim';
import { type Result, type Success, failedCheckOf, isTimed, succeeded } from '../lab/verdict/result';
import { UPPER_BOUND, checkSentence, coverageSentence, headlineOf } from '../lab/verdict/wording';
import { mismatchesOf } from '../workloads/check';

function speedOf({ timing, comparison }: Success): string[] {
  const { kernelMs, rate, unit, samples, spreadMs, compileMs, uploadMs, readbackMs, clock, upperBound } = timing;
  const spread = samples > 1 ? `, median of ${samples} (${spreadMs.map(formatDuration).join(' to ')})` : '';
  const lines = [`${formatDuration(kernelMs)} ${clock} time${spread}${rate ? `: ${formatSi(rate, unit)}` : ''}`];
  if (upperBound) lines.push(UPPER_BOUND);
  const { cpu, copyRate } = comparison ?? {};
  if (cpu) lines.push(`${formatNumber(rate / cpu.rate)}× the CPU (${cpu.name}, ${formatSi(cpu.rate, unit)})`);
  if (copyRate) lines.push(`this GPU copies ${formatSi(copyRate, 'B/s')}`);
  const [compile, upload, readback] = [compileMs, uploadMs, readbackMs].map(formatDuration);
  return [...lines, `besides: compile ${compile}, upload ${upload}, readback ${readback}`];
}

/** Text from a link or a file must not steer the terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** A result as a person reads it in a terminal. */
export function describeResult(result: Result, claim?: Claim): string {
  const rows: [string, string][] = [];
  if (result.summary) rows.push(['Answer', result.summary]);
  if (succeeded(result)) {
    rows.push(['Right?', `${headlineOf(result).toLowerCase()}. ${checkSentence(result)}`]);
    const coverage = coverageSentence(result);
    if (coverage) rows.push(['', coverage]);
  } else rows.push(['Right?', `${result.status}: ${result.message}`]);
  for (const { at, expected, actual } of mismatchesOf(failedCheckOf(result)))
    rows.push(['', `${at}: expected ${expected}, got ${actual}`]);
  for (const { message } of result.hazards) if (!result.message?.includes(message)) rows.push(['Hazard', message]);
  for (const { message } of result.warnings) rows.push(['Warning', message]);
  if (isTimed(result)) rows.push(['Fast?', speedOf(result).join('\n')]);
  else if (succeeded(result))
    rows.push(['Fast?', `no GPU to time; the model took ${formatDuration(result.timing.kernelMs)}`]);
  if (result.profile) {
    const { steps, span, transactions, bankConflicts, divergentBranches } = result.profile;
    const counts = Object.entries({
      steps,
      span,
      transactions,
      'bank conflicts': bankConflicts,
      'divergent branches': divergentBranches,
    });
    const size = result.modelSize ? ` (at ${result.modelSize})` : '';
    rows.push(['Why?', counts.map(([name, count]) => `${name} ${formatCount(count)}`).join(', ') + size]);
  }
  if (result.machine) rows.push(['Machine', `${result.machine}, variant ${result.variant}`]);
  if (claim && result.digest) {
    const same = reproduces({ digest: result.digest, fingerprint: result.fingerprint }, claim);
    const rate = claimedRate(claim);
    const about = [claim.machine, rate && formatSi(rate, claim.unit), claim.status === 'wrong' && 'a wrong run'];
    const verdict = same ? 'reproduced' : `not reproduced: ${claim.summary}`;
    rows.push(['Author', `${verdict} (${about.filter(Boolean).join(', ')})`]);
  }
  for (const note of result.notes) rows.push(['Note', note]);
  return rows
    .map(([label, text]) => label.padEnd(9) + harmless(text).replaceAll('\n', `\n${' '.repeat(9)}`))
    .join('\n');
}
