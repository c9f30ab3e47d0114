import { expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { parseModule } from '../module';
import { assemble, placeOfOffset } from '../source';
import { excerptOf } from './excerpt';

const OWN = `/* first */ diagnostic(off, derivative_uniformity);
override LANES = 4u;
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
const excerpt = (own, entry) =>
  excerptOf(parseModule(assemble({ own, shared: SHARED, unused: 'fn f() {}' })), entry, { LANES: 2 }).source;

test('an excerpt is valid by itself, and has only what its entry point needs', async () => {
  const source = excerpt(OWN, 'main');
  expect(await (await testDevice()).validate(source)).toEqual([]);
  expect(source.text).toContain('derivative_uniformity');
  expect(source.text).toContain('const LANES: u32 = 2;');
  expect(source.text).not.toMatch(/fn (other|f)\(/);
  expect(placeOfOffset(source, source.text.indexOf('return TWO'))).toEqual({ file: 'shared', line: 6, column: 41 });
});

test('an edit changes the text of the excerpts that it reaches, and only the places of the others', () => {
  const edited = OWN.replace('Cell(größe());', 'Cell(größe() + 1);\n\n');
  expect(excerpt(edited, 'main').text).not.toBe(excerpt(OWN, 'main').text);
  expect(excerpt(edited, 'other').text).toBe(excerpt(OWN, 'other').text);
  const placeOfOther = (own) => placeOfOffset(excerpt(own, 'other'), excerpt(own, 'other').text.indexOf('fn other'));
  expect([OWN, edited].map((own) => placeOfOther(own).line)).toEqual([5, 7]);
});
