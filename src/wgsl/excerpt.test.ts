import { expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { excerptOf } from './excerpt';
import { parseModule } from './module';
import { assemble } from './source';

const OWN = `/* first */ diagnostic(off, derivative_uniformity);
const LANES = 4u;
// Calls other() in words only.
@compute @workgroup_size(LANES) fn main() { out[0] = Cell(größe()); } // other
@compute @workgroup_size(1) fn other() { out[1].value = 7u; }`;
const SHARED = `alias Word = u32;
struct Cell { value: Word }
const SLOT = 0;
const_assert SLOT == 0;
@group(0) @binding(SLOT) var<storage, read_write> out: array<Cell>;
@must_use fn größe() -> Word { /* // */ return TWO; }
const TWO = 2u;`;
const excerpt = (own, entry) => excerptOf(parseModule(assemble({ own, shared: SHARED, unused: 'fn f() {}' })), entry);

test('an excerpt is valid by itself, and has only what its entry point needs', async () => {
  const { text, files } = excerpt(OWN, 'main');
  expect(await (await testDevice()).validate(assemble({ text }))).toEqual([]);
  expect(text).toContain('derivative_uniformity');
  expect(text).not.toContain('fn other');
  expect(files).toEqual(new Set(['own', 'shared']));
});

test('an edit changes the excerpts that it reaches, and no others', () => {
  const edited = OWN.replace('LANES = 4u;', 'LANES = 8u;\n\n');
  expect(excerpt(edited, 'other').text).toBe(excerpt(OWN, 'other').text);
  expect(excerpt(edited, 'main').text).not.toBe(excerpt(OWN, 'main').text);
});
