import type { Device } from '../src/gpu/device';
import { type Mutant, mutantsOf } from './mutants';
import { UNMUTATED_FUNCTIONS } from './problems';

/**
 * `invalid`: it does not compile. `rejected`: it is not called right, or misses full marks.
 * `harmless`: it is accepted, and its answers are the unmutated kernel's. `missed`: it is accepted, and they are not.
 */
export const FATES = ['invalid', 'rejected', 'harmless', 'missed'] as const;
export type Fate = (typeof FATES)[number];

/** Says what becomes of a kernel with one tab replaced. */
export type Tester = (file: string, text: string) => Promise<Fate>;

/** A right kernel on a problem. */
export interface Subject {
  group: 'ladders' | 'starters' | 'exercises';
  name: string;
  /** The tabs to mutate. */
  kernels: Record<string, string>;
  /** It is too large for the model, so it runs on a device, and only with faults in late workgroups. */
  large?: boolean;
  /** Runs the unmutated kernel, and throws if that is not right. */
  prepare(device?: Device): Promise<Tester>;
}

export interface TestCase {
  subject: Subject;
  file: string;
  mutant: Mutant;
}

export function casesOf(subject: Subject): TestCase[] {
  return Object.entries(subject.kernels).flatMap(([file, text]) =>
    mutantsOf(text, UNMUTATED_FUNCTIONS)
      .filter(({ kind }) => !subject.large || kind === 'late')
      .map((mutant) => ({ subject, file, mutant })),
  );
}

export function describeCase({ subject, file, mutant }: TestCase): string {
  const line = subject.kernels[file].split('\n')[mutant.line - 1].trim();
  return `${subject.name}, ${file}:${mutant.line}: ${mutant.change}: ${line}`;
}
