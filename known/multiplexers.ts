import assert from 'node:assert/strict';
import { workload } from '../src/workloads/gp/boolean';
import type { KnownSet } from './known';

/** Evolution is the same on every GPU, so the 70-multiplexer's preset must end as it did on the card where it was first solved. */
export const cases: KnownSet = () => [
  {
    name: 'mux70',
    experiment: {
      version: 1,
      workload: 'gp-boolean',
      params: workload.presets.find(({ id }) => id === 'mux70')!.params,
    },
    heavy: true,
    verify: ({ status, summary }) =>
      assert.deepEqual([status, summary], ['right', 'Solved in generation 2,427, with 973 nodes']),
  },
];
