import type { ReactElement } from 'react';
import { useBench } from '../bench/store';
import { Prompt } from './Prompt';
import { Rubric } from './Rubric';
import './classroom.css';

export default function TeacherPane(): ReactElement {
  const exercise = useBench(({ experiment }) => experiment.exercise!);
  return (
    <div className="stack">
      <p className="callout warn">This is your private copy: the editor shows the solution.</p>
      <Prompt text={exercise.prompt} />
      <Rubric exercise={exercise} />
      <p>
        <button onClick={() => useBench.setState({ dialog: 'exercise' })}>Edit and hand out</button>
      </p>
    </div>
  );
}
