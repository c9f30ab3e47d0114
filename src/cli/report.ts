import { formatCount, formatDuration, formatNumber, formatSi } from '../format/units';
import { reproduces } from '../lab/claim';
import type { Claim } from '../lab/experiment';
import type { Result } from '../lab/result';
import { methodOf, mismatchesOf } from '../workloads/check';

/** A result as a person reads it in a terminal. */
export function describeResult(result: Result, claim?: Claim): string {
  const rows: [string, string][] = [];
  if (result.summary) rows.push(['Answer', result.summary]);
  rows.push([
    'Right?',
    result.status === 'right' ? `right: ${methodOf(result.check)}` : `${result.status}: ${result.message}`,
  ]);
  if (result.status === 'wrong') {
    for (const { at, expected, actual } of mismatchesOf(result.check))
      rows.push(['', `${at}: expected ${expected}, got ${actual}`]);
  }
  for (const { message } of result.hazards) if (message !== result.message) rows.push(['Hazard', message]);
  if (result.status === 'right') {
    const { kernelMs, rate, unit, samples, spreadMs, compileMs, uploadMs, readbackMs, clock } = result.timing;
    const spread = samples > 1 ? `, median of ${samples} (${spreadMs.map(formatDuration).join(' to ')})` : '';
    rows.push(['Fast?', `${formatDuration(kernelMs)} ${clock} time${spread}: ${formatSi(rate, unit)}`]);
    const { cpu, copyRate } = result.comparison ?? {};
    if (cpu) rows.push(['', `${formatNumber(rate / cpu.rate)}× the CPU (${cpu.name}, ${formatSi(cpu.rate, unit)})`]);
    if (copyRate) rows.push(['', `this GPU copies ${formatSi(copyRate, 'B/s')}`]);
    const [compile, upload, readback] = [compileMs, uploadMs, readbackMs].map(formatDuration);
    rows.push(['', `besides: compile ${compile}, upload ${upload}, readback ${readback}`]);
  }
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
    rows.push([
      'Author',
      `${same ? 'reproduced' : `not reproduced: ${claim.summary}`} (${claim.machine}, ${formatSi(claim.rate, claim.unit)})`,
    ]);
  }
  for (const note of result.notes) rows.push(['Note', note]);
  // Text from a link or a file must not steer the terminal.
  return rows
    .map(([label, text]) => label.padEnd(9) + text.replace(/[^\P{Cc}\n]/gu, '').replaceAll('\n', `\n${' '.repeat(9)}`))
    .join('\n');
}
