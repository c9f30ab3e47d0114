import { expect, test } from 'vitest';
import { RunStream, withTransferables } from './run-stream';

test('progress is merged, and never overtaken by what came after it', () => {
  const events = [];
  const { emit } = new RunStream((_, event) => void events.push(event));
  for (const x of [1, 2, 3])
    emit(1, { type: 'progress', progress: { points: [{ x }], picture: x === 2 ? 'two' : undefined } });
  emit(1, { type: 'result', result: { status: 'right', answer: [1, 2] } });
  expect(events).toEqual([
    { type: 'progress', progress: { points: [{ x: 1 }] } },
    { type: 'progress', progress: { points: [{ x: 2 }, { x: 3 }], picture: 'two' } },
    { type: 'result', result: { status: 'right' } },
  ]);
});

test('a large array is handed over as a copy, so that the worker can still check it', () => {
  const [large, small] = [new Float64Array(2 ** 15).fill(7), new Uint8Array(4)];
  const buffers = [];
  const sent = withTransferables({ outputs: [{ large }], small }, buffers);
  const received = structuredClone(sent, { transfer: buffers });
  expect([buffers.length, sent.outputs[0].large.length, large.length]).toEqual([1, 0, 2 ** 15]);
  expect([received.outputs[0].large.at(-1), received.small.length]).toEqual([7, 4]);
});
