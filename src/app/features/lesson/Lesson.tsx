import { type ReactElement, type ReactNode, createElement, useEffect, useRef, useState } from 'react';
import { CUDA_UNITS } from '../../../course/path';
import { applyPreset, change, refresh } from '../../state/editing';
import { showResults } from '../../state/layout';
import { notifyError } from '../../state/notices';
import { recordLesson } from '../../state/progress';
import { startRun } from '../../state/run/actions';
import { raceLadder } from '../../state/run/series';
import { useWorkbench } from '../../state/workbench';
import { LESSONS, UNIT_LESSONS } from '../../state/workload-parts';
import { LanguageSwitch } from '../../widgets/LanguageSwitch';
import { NextStep } from '../../widgets/NextStep';

interface TryProps {
  preset?: string;
  variant?: string;
  params?: Record<string, unknown>;
  action?: 'run' | 'race' | 'model' | 'roofline';
  children: ReactNode;
}

/** Sets up the experiment that a lesson talks about. */
function Try({ preset, variant, params, action, children }: TryProps): ReactElement {
  const go = async (): Promise<void> => {
    if (preset) await applyPreset(preset);
    if (variant ?? params) change({ variant, params });
    await refresh();
    if (action === 'race') return raceLadder();
    showResults(action ?? 'run');
    if (action) startRun();
  };
  return (
    <button className="try" onClick={() => go().catch(notifyError)}>
      {children}
    </button>
  );
}

/** Asks for a prediction before it explains. */
function Predict({
  question,
  options,
  answer,
  children,
}: {
  question: string;
  options: string[];
  answer: number;
  children: ReactNode;
}): ReactElement {
  const [guess, setGuess] = useState<number>();
  const choose = (index: number): void => {
    setGuess(index);
    const { unit } = useWorkbench.getState();
    if (unit) recordLesson(unit.twinOf ?? unit.id);
  };
  return (
    <div className="predict stack" role="group" aria-label={question}>
      <p>
        <b>Predict.</b> {question}
      </p>
      <div className="row">
        {options.map((option, index) => (
          <button key={option} className="small" aria-pressed={guess === index} onClick={() => choose(index)}>
            {option}
          </button>
        ))}
      </div>
      <div aria-live="polite">
        {guess !== undefined && (
          <>
            <b className={guess === answer ? 'good' : 'bad'}>{guess === answer ? 'Yes.' : `No: ${options[answer]}.`}</b>{' '}
            {children}
          </>
        )}
      </div>
    </div>
  );
}

/** The course opens a workload's lesson at the section that a unit is about. */
function Heading({ children }: { children?: ReactNode }): ReactElement {
  const heading = useRef<HTMLHeadingElement>(null);
  const wanted = useWorkbench(({ unit }) => unit?.section === children);
  useEffect(() => void (wanted && heading.current!.scrollIntoView()), [wanted]);
  return <h2 ref={heading}>{children}</h2>;
}

const COMPONENTS = { Try, Predict, h2: Heading };

export function Lesson(): ReactElement {
  const unit = useWorkbench((state) => state.unit);
  const workload = useWorkbench(({ experiment }) => experiment.workload);
  const lesson = (unit && UNIT_LESSONS[unit.id]) ?? LESSONS[workload];
  const id = unit?.twinOf ?? unit?.id;
  return (
    <>
      {CUDA_UNITS.some(({ twinOf }) => twinOf === id) && <LanguageSwitch address={`lesson/${id}`} />}
      <article className="prose">{lesson && createElement(lesson, { components: COMPONENTS })}</article>
      {unit && <NextStep after={`lesson/${id}`} />}
    </>
  );
}
