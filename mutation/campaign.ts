import type { Device } from '../src/gpu/device';
import { exerciseSubjects } from './exercises';
import { ladderSubjects, starterSubjects } from './runs';
import { type TestCase, type Fate, type Subject, type Tester, casesOf } from './subject';

export async function allCases(): Promise<TestCase[]> {
  return [...(await ladderSubjects()), ...(await starterSubjects()), ...exerciseSubjects()].flatMap(casesOf);
}

/** Gives what tries one mutant after another. Each subject's unmutated kernel runs once. */
export function mutantRunner(device: () => Promise<Device | undefined>): (each: TestCase) => Promise<Fate> {
  const testers = new Map<Subject, Tester>();
  return async ({ subject, file, mutant }) => {
    if (!testers.has(subject)) testers.set(subject, await subject.prepare(subject.large ? await device() : undefined));
    return testers.get(subject)!(file, mutant.text);
  };
}
