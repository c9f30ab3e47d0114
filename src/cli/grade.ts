import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EXERCISES } from '../course/exercises';
import { teachersCopy } from '../course/solutions';
import { checkSize, unpack } from '../input/archive';
import { parseQuantity } from '../input/quantity';
import { Refusal } from '../input/refusal';
import { Control } from '../lab/control';
import { seed as seedSchema } from '../lab/exercise/format';
import { type Grade, gradeAll, gradesToCsv } from '../lab/exercise/grade';
import { readSubmissions } from '../lab/exercise/submissions';
import { validate } from '../lab/experiment';
import { isLink } from '../lab/link';
import type { InputFile } from '../workloads/workload';
import { readExperiment } from './arguments';
import { openValidator } from './dawn';

/** The files of a folder keep their paths, in which Moodle names the student. */
function filesAt(path: string, name: string): InputFile[] {
  if (!existsSync(path)) throw new Refusal(`There is no file ${path}.`);
  const stats = statSync(path);
  if (stats.isDirectory()) {
    const entries = readdirSync(path).filter((entry) => !entry.startsWith('.'));
    return entries.sort().flatMap((entry) => filesAt(join(path, entry), `${name}/${entry}`));
  }
  checkSize(path, stats.size);
  return unpack(name, readFileSync(path));
}

export async function gradeCommand(target: string, handedIn: string[], flags: { seed?: string }): Promise<void> {
  const seed = flags.seed === undefined ? undefined : validate(seedSchema, parseQuantity(flags.seed), '--seed');
  const shipped = EXERCISES.find(({ id }) => id === target);
  const teacher = shipped ? teachersCopy(shipped) : readExperiment(target);
  const files = handedIn.flatMap((each, at) =>
    isLink(each) || /^https?:/.test(each)
      ? [{ name: `Submission ${at + 1}`, text: each }]
      : filesAt(each, basename(each)),
  );
  const submissions = readSubmissions(files);
  const compiler = await openValidator();
  const grades: Grade[] = [];
  try {
    for await (const grade of gradeAll(teacher, submissions, { control: new Control(), compiler }, seed))
      grades.push(grade);
  } finally {
    compiler?.close();
  }
  console.log(gradesToCsv(grades).slice(0, -1));
}
