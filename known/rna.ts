import assert from 'node:assert/strict';
import type { Answer } from '../src/workloads/npdp/rna';
import { scoreStructure } from '../src/workloads/npdp/rna/reference';
import type { Known, KnownSet } from './known';

/** A software adapter folds this many rows of up to this length in seconds. */
const LIGHT = { rows: 50, bases: 100 };

/** Rows of name, sequence, energy and one optimal structure, folded in one run. Ties are common, so only energies are compared. */
function fold(name: string, rows: string[][]): Known {
  const text = rows.map(([title, sequence]) => `>${title}\n${sequence}\n`).join('');
  return {
    name,
    heavy: rows.length > LIGHT.rows || rows.some(([, sequence]) => sequence.length > LIGHT.bases),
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
    const light = rows.filter(([, sequence]) => sequence.length <= LIGHT.bases).slice(0, LIGHT.rows);
    const others = rows.filter((row) => !light.includes(row));
    return [
      fold(`${light.length} short rows of ${file}`, light),
      fold(`the other ${others.length} rows of ${file}`, others),
    ];
  });
