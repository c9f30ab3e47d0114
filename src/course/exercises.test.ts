import { expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { examOf, examOfHandout, handoutOf } from '../lab/exercise/exam';
import { score } from '../lab/exercise/score';
import { parseExperiment } from '../lab/experiment/experiment';
import { MAX_LINK_CHARACTERS, toLink } from '../lab/experiment/link';
import { Control } from '../lab/host/control';
import { runExperiment } from '../lab/run/run';
import { experimentOf } from './exercise';
import { EXERCISES } from './exercises';
import { teachersCopy } from './solutions';

const device = await testDevice({ portable: true });
const examiner = { control: new Control(), compiler: device };

test.each(EXERCISES)('$id: the starter fails, the solution passes, and one thread misses the goal', async (shipped) => {
  const teacher = parseExperiment(teachersCopy(shipped));
  const exam = await examOf(teacher, examiner);
  const solved = await score(exam, teacher.kernels, examiner);
  expect(solved).toMatchObject({ reasons: [], status: 'passed', points: 10 });

  const handout = await handoutOf(experimentOf(shipped), examiner);
  expect(toLink(handout, 'https://example.org/').length).toBeLessThan(MAX_LINK_CHARACTERS);
  const started = await score(examOfHandout(handout), {}, examiner);
  expect(started).toMatchObject({ status: 'failed', points: 0 });
  expect(started.findings.every(({ status }) => status === 'right')).toBe(shipped.kind === 'budget');

  const alone = { ...teacher.params, passes: teacher.params.referencePasses };
  const serial = await runExperiment(
    { ...teacher, params: alone, kernels: { 'main.wgsl': teacher.kernels['reference.wgsl'] } },
    {},
  );
  expect(serial.profile.span).toBeGreaterThan(shipped.limits.span);

  const onGpu = await runExperiment(
    { ...handout, kernels: { ...handout.kernels, 'main.wgsl': teacher.kernels['main.wgsl'] } },
    { device },
  );
  expect(onGpu).toMatchObject({ status: 'right', check: { method: expect.stringContaining('expected values') } });
});
