import { expect, test } from 'vitest';
import { vectorAt } from '../../wasm/memory';
import { encodeModule } from '../../wasm/module';
import { forRange, func, local } from '../../wasm/statements';
import { randomStream } from '../../workloads/common/random';
import { OPERATIONS, bitsOf, evaluate, numberFrom } from '../operations';
import { ELEMENTARY, MATH_IMPORTS } from '../runtime/elementary';
import { DEFINITIONS, operateOnFour } from './simd-operations';

const CASES = 4096;
const WORDS = [0, 1, 2, 3, 7, 31, 32, 33, 255, -1, -2, -8, 2 ** 30, 2 ** 31 - 1, -(2 ** 31), 1 - 2 ** 31];
// prettier-ignore
const FLOATS = [
  0, -0, 1, -1, 0.5, -0.5, 1.5, 2.5, 2, 10, 1e-45, 1e-38, 1e-5, 88.7, 89, -104, Math.PI, Math.PI / 2, 2 ** 19, 1e6, 2 ** 31, 2 ** 32,
  -(2 ** 31), 3.4e38, Infinity, -Infinity, NaN,
];
const random = randomStream(1, 0);
let drawn = 0;

function draw(scalar) {
  const [kind, word] = [random(drawn++) % 4, random(drawn++)];
  if (kind === 0) return word | 0;
  if (scalar !== 'f32') return kind === 1 ? word >> (word & 31) : WORDS[word % WORDS.length] | 0;
  return bitsOf(kind === 1 ? FLOATS[word % FLOATS.length] : ((word | 0) / 2 ** 31) * (kind === 2 ? 2 : 60), 'f32');
}

/** The operation's results for columns of arguments. `known` says what the generator knows of the second. */
function run(name, columns, known = {}) {
  const main = func('main', [], 'void', () =>
    forRange(0, 4 * CASES, 16, (at) => {
      const args = columns.map((_, k) => Object.assign(local(vectorAt(at, 4 * CASES * k)), k === 1 && known));
      vectorAt(at).set(operateOnFour(name, args));
    }),
  );
  const memory = new WebAssembly.Memory({ initial: 1 });
  const words = new Int32Array(memory.buffer);
  words.set(columns.flat());
  const module = new WebAssembly.Module(encodeModule([main.linked]));
  new WebAssembly.Instance(module, { env: { memory, ...MATH_IMPORTS, ...DEFINITIONS } }).exports.main();
  return [...words.subarray(0, CASES)];
}

function differences(name, columns, known) {
  const { to } = OPERATIONS[name];
  return run(name, columns, known).flatMap((bits, k) => {
    const args = columns.map((column) => column[k]);
    const wanted = evaluate(name, args);
    // WGSL does not tell the zeros apart, nor one NaN from another.
    const [ours, theirs] = [bits, wanted].map((each) => numberFrom(each, to) + 0);
    return Object.is(ours, theirs) ? [] : [{ args, ulps: Math.abs(bits - wanted) }];
  });
}

function columnsFor(name) {
  const { from, apply } = OPERATIONS[name];
  return Array.from({ length: apply.length }, (_, k) =>
    Array.from({ length: CASES }, () =>
      name === 'select' && k === 2 ? draw('u32') & 1 : draw(from[k] ?? from.at(-1)),
    ),
  );
}

test.each(Object.keys(OPERATIONS).filter((name) => !(name in ELEMENTARY)))('%s is as it is defined', (name) => {
  expect(differences(name, columnsFor(name)).slice(0, 3)).toEqual([]);
});

test.each(Object.keys(ELEMENTARY))('%s is as it is defined, but now and then for the last bit', (name) => {
  const columns = columnsFor(name);
  // JavaScript gives -0 to an odd power a sign.
  if (name === 'powFloat') columns[0] = columns[0].map((bits) => (bits === bitsOf(-0, 'f32') ? 0 : bits));
  const found = differences(name, columns);
  expect(found.filter(({ ulps }) => ulps > 1).slice(0, 3)).toEqual([]);
  expect(found.length).toBeLessThan(CASES / 1000);
});

test.each(Object.keys(OPERATIONS).filter((name) => /^(divide|remainder|shift).*igned$|^shiftLeft/.test(name)))(
  '%s by a constant is too',
  (name) => {
    const [first] = columnsFor(name);
    for (const bits of [...WORDS, 49, 1009, 65537, 0x55555555])
      expect(differences(name, [first, first.map(() => bits)], { bits, isUniform: true }).slice(0, 3)).toEqual([]);
  },
);
