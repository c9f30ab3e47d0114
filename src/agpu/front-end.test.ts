import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../test/fuzz';
import { KernelError, assemble } from '../wgsl/source';
import { UnsupportedError } from './errors';
import { ModelMachine } from './model-machine';

// With no real compiler beside it, as in a browser without WebGPU, the model meets whatever a user types.
const kernels = Object.values(
  import.meta.glob('../workloads/playground/starters/*.wgsl', { query: '?raw', import: 'default', eager: true }),
)
  .map((text) => text.replace(/\/\/.*/g, ''))
  .map((text) => ({
    tokens: text
      .match(/\w+|\S/g)
      .join(' ')
      .replace(/([<>=!+\-*/&|^%]) (?=[=>&|+<])/g, '$1')
      .replace(/(\d) \. (\d)/g, '$1.$2')
      .split(' '),
    entry: /@compute[^]*?fn (\w+)/.exec(text)[1],
  }));

async function outcomeOf(text, entry = 'main') {
  try {
    await new ModelMachine().compile(assemble({ 'main.wgsl': text }), entry);
    return 'compiled';
  } catch (error) {
    if (error instanceof KernelError || error instanceof UnsupportedError) return 'named';
    throw error;
  }
}

test('a damaged kernel compiles, or its fault is named with a line', async () => {
  const strange = fc.constantFrom(
    '',
    '0',
    '-1',
    '1e40',
    '4294967296',
    'true',
    'vec3',
    'f16',
    'array',
    '&',
    '*',
    '_',
    '::',
    'import',
    '@if',
    'é',
    '/*',
  );
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...kernels),
      fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(), strange)), { maxLength: 2 }),
      async ({ tokens, entry }, edits) => {
        const changed = [...tokens];
        for (const [at, by] of edits)
          changed[at % tokens.length] = typeof by === 'string' ? by : tokens[by % tokens.length];
        seen.add(await outcomeOf(changed.join(' '), entry));
      },
    ),
    fuzzing(600),
  );
  expect(seen).toEqual(new Set(['compiled', 'named']));
});

test.each([
  ['brackets', `let x = ${'('.repeat(50_000)}1${')'.repeat(50_000)};`],
  ['blocks', `${'{'.repeat(50_000)}${'}'.repeat(50_000)}`],
  ['signs', `let x = ${'~'.repeat(50_000)}1;`],
  ['a chain', `var x = 1; x = x${'+x'.repeat(50_000)};`],
])('endless nesting of %s is named', async (_, body) => {
  expect(await outcomeOf(`@compute @workgroup_size(1) fn main() { ${body} }`)).toBe('named');
});

test.each(['', '@group(0)', '@binding(0)'])('a buffer with only "%s" before it is named', async (attribute) => {
  for (const element of ['u32', 'oops']) {
    const text = `${attribute} var<storage> a: array<${element}>;
      @compute @workgroup_size(1) fn main() { _ = arrayLength(&a); }`;
    expect(await outcomeOf(text)).toBe('named');
  }
});
