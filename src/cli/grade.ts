import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EXERCISES } from '../course/exercises';
import { teachersCopy } from '../course/solutions';
import { checkSize, isClutter, unpack } from '../input/archive';
import { parseQuantity } from '../input/quantity';
import { Control } from '../lab/control';
import { seed as seedSchema } from '../lab/exercise/format';
import { type Grade, gradeAll } from '../lab/exercise/grade';
import { gradesToCsv } from '../lab/exercise/grades-csv';
import { type HandedIn, readSubmissions } from '../lab/exercise/submissions';
import { validate } from '../lab/experiment';
import { isLink } from '../lab/link';
import { readExperiment } from './arguments';
import { openValidator } from './dawn';

/** The files of a folder keep their paths, in which Moodle names the student. */
function filesAt(path: string, name: string): HandedIn[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const entries = readdirSync(path).filter((entry) => !isClutter(entry));
      return entries.sort().flatMap((entry) => filesAt(join(path, entry), `${name}/${entry}`));
    }
    checkSize(path, stats.size);
    return unpack(name, readFileSync(path));
  } catch (error) {
    const fault = `Cannot read ${path}: ${(error as Error).message}`;
    console.error(`lockstep: ${fault}`);
    return [{ name, text: '', fault }];
  }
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
