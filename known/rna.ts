import assert from 'node:assert/strict';
import type { Answer } from '../src/workloads/npdp/rna';
import { scoreStructure } from '../src/workloads/npdp/rna/reference';
import type { Known, KnownSet } from './known';

const LONGEST_LIGHT = 500;

/** Rows of name, sequence, energy and one optimal structure, folded in one run. Ties are common, so only energies are compared. */
function fold(name: string, rows: string[][]): Known {
  const text = rows.map(([title, sequence]) => `>${title}\n${sequence}\n`).join('');
  return {
    name,
    heavy: rows.some(([, sequence]) => sequence.length > LONGEST_LIGHT),
    experiment: { version: 1, workload: 'rna', input: { name, text } },
    verify(result) {
      assert.equal(result.status, 'right');
      const { records } = result.answer as Answer;
      rows.forEach(([title, sequence, mfe, structure], index) => {
        const expected = Math.round(100 * Number(mfe));
        assert.equal(Math.round(100 * records[index].mfe), expected, title);
        assert.equal(scoreStructure(sequence, records[index].structure), expected, title);
        assert.equal(scoreStructure(sequence, structure), expected, `the oracle's structure of ${title}`);
      });
    },
  };
}

export const cases: KnownSet = (read) =>
  ['rna_mfe.tsv', 'rna_mfe_random.tsv'].flatMap((file) => {
    const rows = read(`rna/${file}`)
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split('\t'));
    const long = rows.filter(([, sequence]) => sequence.length > LONGEST_LIGHT);
    const short = rows.filter((row) => !long.includes(row));
    return [fold(`${short.length} rows of ${file}`, short), ...long.map((row) => fold(row[0], [row]))];
  });
