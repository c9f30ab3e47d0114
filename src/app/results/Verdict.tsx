import type { ReactElement, ReactNode } from 'react';
import { formatCount, formatDuration, formatNumber, formatSi } from '../../format/units';
import type { Result } from '../../lab/result';
import { type Phase, type RunState, useBench } from '../bench/store';
import './results.css';

interface Reading {
  headline: string;
  detail?: ReactNode;
  tone?: 'good' | 'bad' | 'warn';
}

const PHASES: Record<Exclude<Phase, 'done' | 'timing'>, string> = {
  starting: 'Starting…',
  modelling: 'On the model…',
  compiling: 'Compiling…',
  running: 'Running…',
  checking: 'Checking…',
};

function isRight(run: RunState | undefined): Reading {
  if (!run) return { headline: 'Not run yet', detail: 'Press Run, or Ctrl+Enter.' };
  const { result, phase, paused, progress, answered } = run;
  if (!result) {
    return {
      headline: paused && phase === 'running' ? 'Paused' : PHASES[phase as keyof typeof PHASES],
      detail: answered?.summary ?? progress?.label,
    };
  }
  if (result.status === 'right')
    return { headline: '✓ Right', tone: 'good', detail: `Checked: ${result.check.method}` };
  if (result.status === 'stopped') return { headline: 'Stopped', detail: progress?.label };
  const headline = { wrong: '✕ Wrong', failed: '✕ Failed', refused: 'Refused' }[result.status];
  return { headline, tone: result.status === 'refused' ? 'warn' : 'bad', detail: result.message };
}

function againstOthers({ timing, comparison, traffic }: Result & { status: 'right' }): string {
  const parts = [`${formatDuration(timing.kernelMs)} ${timing.clock} time`];
  if (comparison?.cpu?.rate) parts.push(`${formatNumber(timing.rate / comparison.cpu.rate)}× one CPU core`);
  if (comparison && traffic && timing.kernelMs) {
    const share = ((traffic.bytes / timing.kernelMs) * 1000) / comparison.copyRate;
    parts.push(`${formatNumber(share * 100, 2)}% of this GPU’s copy rate`);
  }
  return parts.join(' · ');
}

function isFast(run: RunState | undefined, unit: string): Reading {
  const { result, progress } = run ?? {};
  if (result?.status === 'right') {
    if (result.timing.clock === 'model')
      return { headline: 'No GPU to time', detail: 'The model counts what a GPU would do; see Why.' };
    return { headline: formatSi(result.timing.rate, unit), detail: againstOthers(result) };
  }
  if (result?.status === 'wrong') return { headline: '—', detail: 'A wrong answer has no speed.' };
  if (result || !progress?.work || run?.phase !== 'running') return { headline: '—' };
  return {
    headline: formatSi((progress.work / progress.elapsedMs) * 1000, unit),
    detail: `${formatDuration(progress.elapsedMs)} so far`,
  };
}

function why(run: RunState | undefined): Reading {
  const { profile, modelSize, hazards, status } = run?.result ?? {};
  if (hazards?.length)
    return {
      headline: hazards[0].kind.replaceAll('-', ' ').replace(/^./, (letter) => letter.toUpperCase()),
      tone: 'bad',
      detail: hazards[0].message,
    };
  if (!profile)
    return { headline: '—', detail: status === 'right' && !run?.explained ? 'The model’s counts follow.' : undefined };
  const { steps, transactions, bankConflicts, divergentBranches } = profile;
  return {
    headline: `${formatCount(steps)} steps`,
    detail: `${formatCount(transactions)} transactions · ${formatCount(bankConflicts)} bank conflicts · ${formatCount(divergentBranches)} divergent branches${modelSize ? `, at ${modelSize}` : ''}`,
  };
}

function Cell({
  question,
  reading,
  live,
  more,
}: {
  question: string;
  reading: Reading;
  live?: boolean;
  more?: ReactNode;
}): ReactElement {
  return (
    <section className="verdict-cell" aria-label={question}>
      <h2>{question}</h2>
      <p className={`headline ${reading.tone ?? ''}`} role={live ? 'status' : undefined}>
        {reading.headline} {more}
      </p>
      <p className="detail caption">{reading.detail}</p>
    </section>
  );
}

export function Verdict(): ReactElement {
  const run = useBench((state) => state.run);
  const unit = useBench(({ outline }) => outline.unit);
  const stale = useBench(({ experiment, series }) => !series && run?.phase === 'done' && run.experiment !== experiment);
  const right = isRight(run);
  const explained = run?.result?.profile !== undefined || !!run?.result?.hazards.length;
  const fraction = run?.phase === 'running' ? run.progress?.fraction : undefined;
  return (
    <footer className="verdict" data-phase={run?.phase} data-stale={stale}>
      {fraction !== undefined && <progress aria-label="Progress" value={fraction} />}
      <Cell
        question="Right?"
        live
        reading={
          stale
            ? { headline: right.headline, detail: 'That was an earlier run. Press Run for what is here now.' }
            : right
        }
      />
      <Cell question="Fast?" reading={isFast(run, unit)} />
      <Cell
        question="Why?"
        reading={why(run)}
        more={
          explained && (
            <button className="quiet small" onClick={() => useBench.setState({ rightPage: 'model' })}>
              Line by line
            </button>
          )
        }
      />
    </footer>
  );
}
