import { type ReactElement, type ReactNode, createElement, useState } from 'react';
import { notifyError } from '../shell/notify';
import { applyPreset, change, refresh } from './editing';
import { LESSONS } from './parts';
import { raceLadder, startRun } from './running';
import { useBench } from './store';

interface TryProps {
  preset?: string;
  variant?: string;
  params?: Record<string, unknown>;
  action?: 'run' | 'race' | 'model';
  children: ReactNode;
}

/** Sets up the experiment that a lesson talks about. */
function Try({ preset, variant, params, action, children }: TryProps): ReactElement {
  const go = async (): Promise<void> => {
    if (preset) await applyPreset(preset);
    change({ variant, params });
    await refresh();
    if (action === 'race') return raceLadder();
    useBench.setState({ rightPage: action === 'model' ? 'model' : 'run' });
    if (action) await startRun();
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
  return (
    <div className="predict stack" role="group" aria-label={question}>
      <p>
        <b>Predict.</b> {question}
      </p>
      <div className="row">
        {options.map((option, index) => (
          <button key={option} className="small" aria-pressed={guess === index} onClick={() => setGuess(index)}>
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

const COMPONENTS = { Try, Predict };

export function Lesson(): ReactElement {
  const lesson = LESSONS[useBench(({ experiment }) => experiment.workload)];
  return <article className="prose">{lesson && createElement(lesson, { components: COMPONENTS })}</article>;
}
