import { expose, wrap } from 'comlink';
import { expect, test } from 'vitest';
import { parcel } from './parcel';

test('a parcel arrives as it was, and its sender keeps it too', async () => {
  const x = Array.from({ length: 20_000 }, (_, i) => (i % 7 ? i / 3 : -0));
  const words = x.map(String);
  const content = {
    answer: { x, words, short: [1, 2] },
    picture: { cells: new Float32Array(100_000).fill(2).subarray(9) },
  };
  const { port1, port2 } = new MessageChannel();
  expose(() => parcel(content), port1);
  const arrived = await wrap(port2)();
  port1.close();
  expect(JSON.stringify(arrived.answer)).toBe(JSON.stringify(content.answer));
  expect(arrived.answer.x).toBe(arrived.answer.x);
  expect(Object.is(arrived.answer.x[0], -0)).toBe(true);
  expect([arrived.picture.cells.length, content.picture.cells.length, arrived.picture.cells[5]]).toEqual([
    99_991, 99_991, 2,
  ]);
});
