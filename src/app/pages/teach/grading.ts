import { create } from 'zustand';
import { checkSize } from '../../../input/archive';
import type { Grade } from '../../../lab/exercise/grade';
import { type Gradebook, readGradebook } from '../../../lab/exercise/gradebook';
import { seed as seedSchema } from '../../../lab/experiment/exercise-format';
import type { Experiment } from '../../../lab/experiment/experiment';
import { validate } from '../../../lab/experiment/validation';
import { digestOf } from '../../../lab/verdict/result';
import { shippedSolution } from '../../state/exercise/shipped';
import { notifyError } from '../../state/notices';
import { inWorker } from '../../state/worker-client';
import { readDraft } from '../../storage/drafts';
import { readSession, writeSession } from '../../storage/session';
import { NO_UPLOADS, type Uploads, filesOf } from './HandedIn';

// The state of the grading page. It outlasts the page, and a reload of the tab, so that Back loses no grades.

export type ExerciseChoice =
  { kind: 'draft' | 'course'; id: string } | { kind: 'file'; name: string; teacher: Experiment };

export interface GradingProgress {
  teacher: Experiment;
  grades: Grade[];
  total: number;
}

interface Grading {
  exercise?: ExerciseChoice;
  uploads: Uploads;
  seed?: number;
  /** Always of the exercise, the uploads and the seed as they are now. */
  marking?: GradingProgress;
  /** Whether there were grades until one of those changed. */
  outdated?: boolean;
  gradebook?: { name: string; book: Gradebook; column?: number };
  /** Stands for the grading that is under way. */
  job?: symbol;
}

const KEY = 'grading';

export const useGrading = create<Grading>(() => readSession(KEY) ?? { uploads: NO_UPLOADS });
useGrading.subscribe((state) => {
  if (!state.job && !state.uploads.reading) writeSession(KEY, state);
});

/** Changes what is graded, which ends the grades so far. */
export function changeGrading(changes: Partial<Pick<Grading, 'exercise' | 'uploads' | 'seed'>>): void {
  useGrading.setState(({ marking, job, outdated }) => ({
    ...changes,
    marking: undefined,
    job: undefined,
    outdated: outdated || marking !== undefined || job !== undefined,
  }));
}

async function teacherOf(choice: ExerciseChoice): Promise<Experiment> {
  if (choice.kind === 'file') return choice.teacher;
  return choice.kind === 'course' ? shippedSolution(choice.id) : (await readDraft(choice.id)).experiment;
}

/** Drops the grades if their exercise has been edited since, in this tab or another. */
export async function dropOutdatedGrades(): Promise<void> {
  const { exercise, marking } = useGrading.getState();
  if (!exercise || !marking) return;
  const now = await teacherOf(exercise).catch(() => marking.teacher);
  const [before, after] = [marking.teacher, now].map((teacher) => digestOf({ ...teacher, title: undefined }));
  if (before !== after && useGrading.getState().marking?.teacher === marking.teacher) changeGrading({});
}

export async function startGrading(): Promise<void> {
  const { exercise, uploads, seed } = useGrading.getState();
  const job = Symbol('grading');
  const isWanted = (): boolean => useGrading.getState().job === job;
  useGrading.setState({ job, marking: undefined, outdated: false });
  try {
    const checked = validate(seedSchema.optional(), seed, 'The seed is not valid');
    const teacher = await teacherOf(exercise!);
    const total = await inWorker((api) => api.startGrading(teacher, filesOf(uploads), checked));
    const grades: Grade[] = [];
    while (grades.length < total && isWanted()) {
      grades.push(await inWorker((api) => api.nextGrade()));
      if (isWanted()) useGrading.setState({ marking: { teacher, grades: [...grades], total } });
    }
    if (isWanted()) useGrading.setState({ job: undefined });
  } catch (error) {
    if (!isWanted()) return;
    // Half a class's grades must not pass for the whole.
    useGrading.setState({ job: undefined, marking: undefined });
    notifyError(
      new Error((error as Error).message || 'Grading was stopped by other work in this tab. Press Grade again.'),
    );
  }
}

export async function openGradebook(file: File): Promise<void> {
  checkSize(file.name, file.size);
  const book = readGradebook(file.name, new Uint8Array(await file.arrayBuffer()));
  useGrading.setState({ gradebook: { name: file.name, book } });
}

export function chooseColumn(column: number): void {
  useGrading.setState(({ gradebook }) => ({ gradebook: { ...gradebook!, column } }));
}
