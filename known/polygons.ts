import assert from 'node:assert/strict';
import type { Answer } from '../src/workloads/npdp/triangulation';
import type { KnownSet } from './known';

export const cases: KnownSet = (read) =>
  read('polygons/answers.tsv')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t'))
    .map(([name, vertices, optimum]) => ({
      name,
      experiment: { version: 1, workload: 'triangulation', input: { name, text: read(`polygons/${name}`) } },
      verify(result) {
        if (optimum.startsWith('refused'))
          return assert.match(`${result.status} ${result.message}`, /^refused .*not simple/);
        assert.equal(result.status, 'right');
        const { cost, triangles } = result.answer as Answer;
        assert.equal(triangles.length, Number(vertices) - 2);
        assert.ok(Math.abs(cost / Number(optimum) - 1) < 1e-12, `${cost} is not ${optimum}`);
      },
    }));
