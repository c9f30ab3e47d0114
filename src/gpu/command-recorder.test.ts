import { expect, test } from 'vitest';
import { CommandRecorder, MAX_RECORDED_COMMANDS } from './command-recorder';

/** `T` is a timed command, `u` an untimed one, `r` a read and `f` a buffer that is freed. */
function replayOf(calls) {
  const recorder = new CommandRecorder();
  for (const call of calls) {
    if (call === 'r') recorder.close();
    else if (call === 'f') recorder.invalidate();
    else recorder.add({ encode() {}, timed: call === 'T' });
  }
  return recorder.recording?.map(({ timed }) => (timed ? 'T' : 'u')).join('');
}

test.each([
  ['uTuTr', 'uTuT'],
  ['Tuurur', 'T'],
  ['TrT', undefined],
  ['rT', undefined],
  ['Tfr', undefined],
  ['Trf', undefined],
  ['ur', undefined],
])('of the calls %s, the replay is %s', (calls, replay) => {
  expect(replayOf(calls)).toBe(replay);
});

test('a program with too many commands is not replayed in part', () => {
  expect(replayOf(`${'T'.repeat(MAX_RECORDED_COMMANDS)}ru`)).toHaveLength(MAX_RECORDED_COMMANDS);
  expect(replayOf('T'.repeat(MAX_RECORDED_COMMANDS + 1))).toBeUndefined();
});
