import { expect, test } from 'vitest';
import { allCases, mutantRunner } from '../../../mutation/campaign';
import { KINDS, mutantsOf } from '../../../mutation/mutants';
import { describeCase } from '../../../mutation/subject';
import { randomStream } from '../../workloads/common/random';

// A seeded few of the mutants that `npm run test:mutants` tries, on the model.
const cases = (await allCases()).filter(({ subject }) => !subject.large);
const tryMutant = mutantRunner(async () => undefined);

test.each([
  ['ladders', 20],
  ['starters', 8],
  ['exercises', 12],
])('no mutant of the %s changes an answer and is accepted', async (group, count) => {
  const random = randomStream(1, count);
  const fates = [];
  for (let drawn = 0; drawn < count; drawn++) {
    const own = cases.filter(
      ({ subject, mutant }) => subject.group === group && mutant.kind === KINDS[drawn % KINDS.length],
    );
    const each = own[random(drawn) % own.length];
    fates.push(await tryMutant(each));
    expect(fates.at(-1), describeCase(each)).not.toBe('missed');
  }
  expect(fates.filter((fate) => fate === 'rejected').length).toBeGreaterThan(count / 3);
});

test('the tester sees a mutant that a check lets through', async () => {
  const [{ subject }] = cases.filter((each) => each.subject.name === 'grid-stride');
  const text = subject.kernels['main.wgsl'].replace('i < arrayLength(&out)', 'i < min(9000, arrayLength(&out))');
  expect(await tryMutant({ subject, file: 'main.wgsl', mutant: { text } })).toBe('missed');
});

test('each kind of mutant changes what it should', () => {
  const mutants = mutantsOf(`@compute @workgroup_size(8) fn main() {
    if (a < b) { c = a + b; }
    workgroupBarrier();
  }`);
  const texts = (kind) => mutants.filter((each) => each.kind === kind).map(({ text }) => text);
  expect(texts('operator')).toEqual([expect.stringContaining('c = a - b;')]);
  expect(texts('bound')).toEqual([expect.stringContaining('a <= b')]);
  expect(texts('barrier')).toEqual([expect.not.stringContaining('Barrier')]);
  expect(texts('statement')).toEqual([expect.stringContaining('if (a < b) {  }')]);
  expect(texts('late')).toContainEqual(expect.stringContaining('if (!is_late) { c = a + b; }'));
});
