import { expect, test } from 'vitest';
import { findEntry } from '../../lab/experiment/experiment';
import { loadWorkload } from '../../workloads/registry';
import { guessStarter } from './starter';

const playground = await loadWorkload(findEntry('playground'));

test.each(playground.presets.filter(({ id }) => id !== 'blank'))(
  'an edit of $id is traced back to it',
  ({ kernels }) => {
    const edited = { ...kernels, 'main.wgsl': `// Mine\n${kernels['main.wgsl'].replace('@compute', '\n@compute ')}` };
    expect(guessStarter({ kernels: edited }, playground)).toBe(kernels);
  },
);

test('a kernel that was written from nothing has no starter', () => {
  const kernels = {
    'main.wgsl': '@compute @workgroup_size(64)\nfn main(@builtin(global_invocation_id) id: vec3u) {\n}',
  };
  expect(guessStarter({ kernels }, playground)).toEqual({});
});
