import { formatDuration, formatNumber, formatSi } from '../../../format/units';
import { type Result, type Success, isTimed, succeeded } from '../../../lab/verdict/result';
import { UPPER_BOUND, checkSentence, coverageSentence, headlineOf } from '../../../lab/verdict/wording';
import type { Phase, RunState } from '../../state/run/reducer';
import { LIMIT_NAMES, describeEstimate } from '../../../explain/wording';
import { againstPeak, shownRate } from '../../../lab/verdict/rate';

/** The answer to one of the verdict's questions. */
export interface CellText {
  headline: string;
  detail?: string;
  tone?: 'good' | 'bad' | 'warn';
}

const PHASES: Record<Exclude<Phase, 'done' | 'timing'>, string> = {
  starting: 'Starting…',
  modelling: 'On the model…',
  compiling: 'Compiling…',
  running: 'Running…',
  checking: 'Checking…',
};

export const TONES: Record<Result['status'], CellText['tone']> = {
  right: 'good',
  unchecked: 'warn',
  refused: 'warn',
  wrong: 'bad',
  failed: 'bad',
  stopped: undefined,
};

function readSuccess(result: Success, finished: boolean): CellText {
  const right = result.check.kind === 'passed' && result.check.by !== 'own-code';
  const coverage = coverageSentence(result);
  const goesOn = coverage && result.modelSize && !finished ? 'The search for hazards goes on.' : undefined;
  return {
    headline: `${right ? '✓ ' : ''}${headlineOf(result)}`,
    tone: right ? 'good' : 'warn',
    detail: [checkSentence(result), coverage, goesOn].filter(Boolean).join(' '),
  };
}

export function isRight(run: RunState | undefined): CellText {
  if (!run) return { headline: 'Not run yet', detail: 'Press Run, or Ctrl+Enter.' };
  const { result, phase, paused, progress, answered } = run;
  if (!result) {
    return {
      headline: paused && phase === 'running' ? 'Paused' : PHASES[phase as keyof typeof PHASES],
      detail: answered?.summary ?? progress?.label,
    };
  }
  if (succeeded(result)) return readSuccess(result, run.reviewed ?? false);
  if (result.status === 'stopped') return { headline: 'Stopped', detail: progress?.label };
  // The hazard itself is the answer to Why.
  if (result.status === 'wrong' && result.hazards.length) {
    const detail = {
      passed: 'The output matched this time, but the model found a hazard.',
      failed: 'The output differs, and the model found a hazard.',
      unchecked: 'The model found a hazard.',
    }[result.check.kind];
    const [{ byRuntime, lines }] = result.hazards;
    return {
      headline: '✕ Wrong',
      tone: 'bad',
      detail: byRuntime ? `The program has a fault at line ${lines[0]}.` : detail,
    };
  }
  if (result.status === 'refused' && result.forecast)
    return { headline: 'A long run', tone: 'warn', detail: result.message };
  const headline = { wrong: '✕ Wrong', failed: '✕ Failed', refused: 'Refused' }[result.status];
  return { headline, tone: TONES[result.status], detail: result.message };
}

function againstOthers(result: Success): string {
  const { timing, comparison, traffic } = result;
  const parts = [`${formatDuration(timing.kernelMs)} ${timing.clock} time`];
  if (comparison?.cpu?.rate) parts.push(`${formatNumber(timing.rate / comparison.cpu.rate)}× one CPU core`);
  const ofPeak = againstPeak(result);
  if (ofPeak) parts.push(ofPeak);
  if (comparison && traffic && timing.kernelMs) {
    const share = ((traffic.bytes / timing.kernelMs) * 1000) / comparison.copyRate;
    parts.push(`${formatNumber(share * 100, 2)}% of this GPU’s copy rate`);
  }
  return parts.join(' · ');
}

export function isFast(run: RunState | undefined, unit: string): CellText {
  const { result, progress, explained } = run ?? {};
  const estimate = explained?.diagnosis?.doubt ? undefined : explained?.diagnosis;
  if (isTimed(result)) {
    const { upperBound, kernelMs } = result.timing;
    const { rate, unit: shown } = shownRate(result);
    if (!rate) return { headline: formatDuration(kernelMs), detail: 'No work was counted, so there is no rate.' };
    if (upperBound) return { headline: `Over ${formatSi(rate, shown)}`, detail: UPPER_BOUND };
    return { headline: formatSi(rate, shown), detail: againstOthers(result) };
  }
  if (succeeded(result) && result.onModelBecause)
    return { headline: 'Ran on the model', detail: `There is no GPU time, because ${result.onModelBecause}.` };
  if (succeeded(result)) return { headline: 'No GPU to time', detail: estimate && describeEstimate(estimate) };
  if (result?.status === 'wrong') return { headline: '—', detail: 'A wrong answer has no speed.' };
  if (result || !progress?.work || run?.phase !== 'running' || run.onModel) return { headline: '—' };
  return {
    headline: formatSi((progress.work / progress.elapsedMs) * 1000, unit),
    detail: `${formatDuration(progress.elapsedMs)} so far`,
  };
}

export function why(run: RunState | undefined): CellText {
  const { hazards } = run?.result ?? {};
  if (hazards?.length)
    return {
      headline: hazards[0].kind.replaceAll('-', ' ').replace(/^./, (letter) => letter.toUpperCase()),
      tone: 'bad',
      detail: hazards[0].message,
    };
  if (!succeeded(run?.result)) return { headline: '—' };
  const { diagnosis, fault } = run.explained ?? {};
  if (!diagnosis) {
    const isComing = !run.explained && (run.explaining || !run.reviewed);
    return { headline: '—', detail: isComing ? 'The explanation follows.' : fault };
  }
  const { doubt, sentence, limit, gpu, measuredMs } = diagnosis;
  if (doubt) return { headline: 'Not explained', tone: 'warn', detail: doubt };
  return {
    headline: LIMIT_NAMES[limit].title,
    detail: measuredMs === undefined ? `For the ${gpu}: ${sentence}` : sentence,
  };
}

/** A finished run in one breath, for a screen reader. */
export function announcement(run: RunState | undefined, unit: string): string {
  if (!run?.result || run.phase !== 'done') return run ? (run.paused ? 'Run paused.' : 'Run started.') : '';
  const { result } = run;
  if (succeeded(result)) {
    const verdict = headlineOf(result) === 'Right' ? 'The answer is right' : headlineOf(result);
    return `${verdict}. ${isFast(run, unit).headline}.`;
  }
  return result.status === 'stopped' ? 'Run stopped.' : `The verdict is ${result.status}. ${result.message}`;
}
