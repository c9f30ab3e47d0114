import assert from 'node:assert/strict';
import { shuffled } from '../src/workloads/exact-cover/search/arrange/shuffle';
import type { Answer } from '../src/workloads/exact-cover/search/picture';
import type { Known, KnownSet } from './known';

const HEAVY = /^(queens-1[2-9]|langford-12|langford-15|pentomino-(5x12|6x10|8x8)|y-pentomino|dominoes-8x8|partitions)/;

function counts(name: string, file: string, text: string, count: string, params = {}): Known {
  return {
    name,
    heavy: HEAVY.test(file),
    experiment: { version: 1, workload: 'exact-cover', params, input: { name: file, text } },
    verify(result) {
      assert.equal(result.status, 'right');
      assert.equal((result.answer as Answer).count, count);
    },
  };
}

export const cases: KnownSet = (read) => {
  const rows = read('exact-cover/answers.tsv').trim().split('\n').slice(1);
  const files = rows.flatMap((row) => {
    const [file, , , , count] = row.split('\t');
    const text = read(`exact-cover/${file}`);
    return [counts(file, file, text, count), counts(`${file}, shuffled`, file, shuffled(text, 1), count)];
  });
  const lists = Object.entries({ 'words_alpha_five.txt': '831', 'sgb-words.txt': '0' }).map(([file, count]) =>
    counts(file, file, read(`exact-cover/${file}`), count, { find: 'all', unused: 1 }),
  );
  return [...files, ...lists];
};
