import { proxy, wrap } from 'comlink';
import { checkSize } from '../../input/archive';
import { type Assistant, type Threads, assistantApi } from '../../lab/exercise/assistants';
import { examOf, examOfHandout, handoutOf, solutionOf } from '../../lab/exercise/exam';
import { firstCaseOf } from '../../lab/exercise/first-case';
import { type Grade, gradeAll } from '../../lab/exercise/grade';
import { type HandedIn, openHandedIn } from '../../lab/exercise/handed-in';
import { type Score, score } from '../../lab/exercise/score';
import { studentsOf } from '../../lab/exercise/students';
import { type Submission, readSubmissions } from '../../lab/exercise/submissions';
import type { Examiner } from '../../lab/exercise/trial';
import type { Case } from '../../lab/experiment/exercise-format';
import { type Experiment, parseExperiment } from '../../lab/experiment/experiment';
import { Control } from '../../lab/host/control';
import { currentDevice } from './context';

// The worker's side of exercises.

export interface ExercisePreview {
  handout: Experiment;
  solution: Score;
  starter: Score;
  caution?: string;
}

let working: Control | undefined;
let grading: AsyncGenerator<Grade> | undefined;

/** An assistant is another worker like this one. */
const threads: Threads = {
  cores: navigator.hardwareConcurrency,
  share: proxy,
  start() {
    const worker = new Worker(location.href, { type: 'module' });
    const failure = new Promise<never>((_, reject) => worker.addEventListener('error', reject));
    return { api: wrap<Assistant['api']>(worker), failure, dismiss: () => worker.terminate() };
  },
};

/** Only the latest request is worked on. */
async function examiner(): Promise<Examiner> {
  working?.stop();
  const control = (working = new Control());
  return { control, compiler: await currentDevice() };
}

export const exerciseApi = {
  ...assistantApi(),

  async handout(teacher: Experiment): Promise<Experiment> {
    return handoutOf(parseExperiment(teacher), await examiner());
  },

  async firstCase(teacher: Experiment): Promise<Case> {
    return firstCaseOf(teacher, await examiner());
  },

  async check(handout: Experiment): Promise<Score> {
    return score(examOfHandout(handout), handout.kernels ?? {}, await examiner());
  },

  /** What the teacher's own solution and the untouched starter would earn. */
  async previewExercise(given: Experiment): Promise<ExercisePreview> {
    const [teacher, by] = [parseExperiment(given), await examiner()];
    const exam = await examOf(teacher, by);
    return {
      handout: await handoutOf(teacher, by),
      solution: await score(exam, await solutionOf(teacher), by),
      starter: await score(exam, {}, by),
      caution: exam.caution,
    };
  },

  async openHandedIn(files: File[]): Promise<HandedIn[]> {
    const opened = [];
    for (const file of files) {
      checkSize(file.name, file.size);
      opened.push(openHandedIn(file.name, new Uint8Array(await file.arrayBuffer())));
    }
    return opened.flat();
  },

  readSubmissions: (files: HandedIn[]): Submission[] => readSubmissions(files),

  /** Says how many grades `nextGrade` will give. */
  async startGrading(teacher: Experiment, files: HandedIn[], seed?: number): Promise<number> {
    const submissions = readSubmissions(files);
    grading = gradeAll(parseExperiment(teacher), submissions, await examiner(), seed, threads);
    return (await studentsOf(teacher, submissions)).length;
  },

  async nextGrade(): Promise<Grade> {
    return (await grading!.next()).value;
  },
};
