import { expect, test } from 'vitest';
import { failed, passed, unchecked } from '../../workloads/check';
import { judge } from './verdict';

const good = passed({ by: 'full', compared: 1, method: 'all' });
const bad = failed('all', 'It differs.');
const race = (...files) => ({ kind: 'race', message: 'A race.', places: files.map((file) => ({ file, line: 1 })) });

test.each([
  ['a check that passed', { check: good }, 'right', undefined],
  ['nothing to compare', { check: unchecked('No reference.') }, 'unchecked', /No reference/],
  ['no values compared', { check: passed({ by: 'full', compared: 0, method: 'all' }) }, 'unchecked', /nothing/],
  ['no check at all', {}, 'unchecked', /Nothing/],
  ['a check that failed', { check: bad }, 'wrong', /differs/],
  ['a hazard beside a matching output', { check: good, hazards: [race('main')] }, 'wrong', /race/],
  ['a hazard with nothing to compare', { check: unchecked('-'), hazards: [race('main')] }, 'wrong', /race/],
  ['a wrong miniature', { check: good, modelCheck: bad, modelSize: 'n = 7' }, 'wrong', /at n = 7. It differs/],
  ['a race in the reference', { check: bad, hazards: [race('reference')] }, 'failed', /fault is in reference/],
  ['a race in both', { check: bad, hazards: [race('reference'), race('main')] }, 'wrong', /^A race/],
  ['a run with no answer', { failure: 'It diverges.' }, 'failed', /diverges/],
])('%s', (_, observed, status, message) => {
  expect(judge({ hazards: [], ...observed }, ['reference'])).toEqual(
    message ? { status, message: expect.stringMatching(message) } : { status },
  );
});
