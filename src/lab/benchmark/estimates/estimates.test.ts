import { beforeAll, describe, expect, test } from 'vitest';
import { STORED_GPUS } from '../../../explain/stored-gpus';
import { explainExperiment } from '../../explain/explain';
import { Control } from '../../host/control';
import { estimateCases } from './cases';
import counters from './h100-counters.json';
import times from './h100-times.json';
import { scoresOf } from './score';

const all = await estimateCases();

describe.each(['tuning', 'unseen'])('against the times of an H100, the %s kernels', (set) => {
  const cases = [];
  beforeAll(async () => {
    for (const each of all.filter((candidate) => candidate.set === set)) {
      const { diagnosis } = await explainExperiment(each.experiment, STORED_GPUS.h100, new Control());
      cases.push({ ...each, diagnosis, measuredMs: times[each.name] });
    }
  }, 180_000);

  test('meet every target', () => {
    const scores = scoresOf(cases);
    expect(scores).toHaveLength(6);
    expect(scores.filter(({ of, misses, target }) => 1 - misses.length / of < target)).toEqual([]);
  });

  test.runIf(set === 'tuning').each(Object.entries(counters))('count as Nsight Compute does: %s', (name, counted) => {
    const { sectors, bankConflicts } = cases.find((each) => each.name === name).diagnosis;
    expect(Math.abs(sectors / counted.sectors - 1)).toBeLessThan(0.1);
    expect(bankConflicts).toBe(counted.bankConflicts);
  });
});
