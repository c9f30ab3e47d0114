import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../../test/device';
import { fuzzing } from '../../../../test/fuzz';
import { miniatureProfile } from '../../../../test/miniature';
import { Refusal } from '../../../input/refusal';
import { openRun, runExperiment } from '../../../lab/run/run';
import { workload } from '.';
import { FIRST_FUNCTION, FUNCTIONS } from './gates';
import { prepare } from './problem';
import { isMultiplexer, proverOf } from './proof';
import { readTruthTable } from './truth-table';

const device = await testDevice({ portable: true });
const experiment = (params, rest = {}) => ({ version: 1, workload: 'gp-boolean', params, ...rest });
const run = (params, rest?) => runExperiment(experiment(params, rest), { device });
const onModel = (params, rest?) => runExperiment(experiment(params, rest), {});
const MUX6 = { problem: 'mux6', population: 333, nodes: 63 };

/** Runs a program's text, and gives its depth too. */
function interpret(program, inputs) {
  const tokens = program.match(/[^\s()]+/g);
  const next = () => {
    const token = tokens.shift();
    if (!FUNCTIONS.includes(token)) return { value: inputs[token], depth: 0 };
    const operands = Array.from({ length: token === 'IF' ? 3 : 2 }, next);
    const [a, b, c] = operands.map(({ value }) => value);
    const value = { AND: a & b, OR: a | b, NAND: 1 - (a & b), NOR: 1 - (a | b), IF: a ? b : c }[token];
    return { value, depth: 1 + Math.max(...operands.map(({ depth }) => depth)) };
  };
  return next();
}
const assign = (names, bits) => Object.fromEntries(names.map((name, index) => [name, (bits >> index) & 1]));

describe('evolution', () => {
  test('every step of the ladder evolves the same multiplexer, and its text is one', async () => {
    const results = [];
    for (const { id } of workload.variants) results.push(await run(MUX6, { variant: id }));
    for (const result of results) expect([result.status, result.answer]).toEqual(['right', results[0].answer]);
    expect(results[0].answer.solved).toBe(true);
    for (let bits = 0; bits < 64; bits++) {
      const inputs = assign(['A0', 'A1', 'D0', 'D1', 'D2', 'D3'], bits);
      expect(interpret(results[0].answer.program, inputs).value).toBe(inputs[`D${bits & 3}`]);
    }
  });

  test('the length of a slice does not change the answer, and a run ends where its link says', async () => {
    const { answer } = await run(MUX6);
    const stepped = await openRun(experiment(MUX6), { device });
    stepped.control.pause();
    const stepper = setInterval(() => stepped.control.step(), 5);
    const result = await stepped.start();
    clearInterval(stepper);
    stepped.dispose();
    expect(result.answer).toEqual(answer);
    expect((await run({ ...MUX6, generations: answer.generations - 1 })).answer.solved).toBe(false);
  });

  test.each([
    {
      problem: 'mux37',
      cases: 8192,
      functions: 'gates',
      selection: 'tournament',
      nodes: 255,
      start: 'full',
      population: 9,
    },
    { problem: 'mux20', cases: 700, nodes: 1023, depth: 24, start: 'full', population: 5 },
    { problem: 'mux70', cases: 300, entrants: 9, nodes: 127, start: 'full', population: 7 },
    { problem: 'parity5', nodes: 3, depth: 1, population: 1 },
    { problem: 'parity9', cases: 33, nodes: 30, depth: 3, population: 65, generations: 12 },
  ])('awkward sizes are right, free of hazards and within their limits: %o', async (params) => {
    const result = await onModel({ generations: 2, ...params });
    expect([result.status, result.hazards]).toEqual(['right', []]);
    expect((await onModel({ generations: 2, ...params }, { variant: 'bit-parallel' })).digest).toBe(result.digest);
    expect(result.answer.nodes).toBeLessThanOrEqual(params.nodes);
    expect(interpret(result.answer.program, {}).depth).toBeLessThanOrEqual(params.depth ?? 15);
  });

  test('trees whose code does not fit one binding are scored in batches', async () => {
    const params = { problem: 'mux11', population: 133, nodes: 63, cases: 256, generations: 2 };
    const limits = { ...device.info.limits, bindingBytes: 133 * 64 };
    const batched = await runExperiment(experiment(params), { model: { limits } });
    const whole = await onModel(params);
    expect([batched.status, batched.digest]).toEqual(['right', whole.digest]);
    expect(batched.profile.dispatches).toBeGreaterThan(whole.profile.dispatches);
  });

  test('a population past the limits is refused with the largest that fits', async () => {
    const result = await run({ population: 262_144, nodes: 1023 });
    expect([result.status, result.message]).toEqual(['refused', expect.stringContaining('131,072')]);
  });

  test.each([
    ['a wrong gate', 'gates.wgsl', 'a | b, (node', 'a ^ b, (node'],
    ['a perfect score for all', '2-bit-parallel.wgsl', '&errors[tree], total', '&errors[tree], 0u'],
    ['a last tree left out', '2-bit-parallel.wgsl', 'tree >= run.population', 'tree + 1u >= run.population'],
  ])('%s is found out', async (_, file, before, after) => {
    const kernels = { [file]: workload.kernels[file].replace(before, after) };
    const result = await onModel({ ...MUX6, population: 70, generations: 3 }, { variant: 'bit-parallel', kernels });
    expect([result.status, result.answer.solved]).toEqual(['wrong', false]);
    expect(result.check.mismatches[0].expected).toMatch(/cases? wrong/);
  });

  test.each([1024, 256])("the lesson's counts hold on %i cases", async (cases) => {
    const steps = async (variant) => (await miniatureProfile(experiment({ cases }, { variant }))).steps;
    const ratio = (await steps('one-case')) / (await steps('bit-parallel'));
    expect(ratio).toBeGreaterThan(4);
    expect(ratio).toBeLessThan(32);
  });
});

describe('proof', () => {
  const [AND, OR, NAND, IF] = ['AND', 'OR', 'NAND', 'IF'].map((name) => FIRST_FUNCTION + FUNCTIONS.indexOf(name));
  const multiplexer = (bits, bit = 0, address = 0) =>
    bit === bits
      ? [bits + address]
      : [bit, ...multiplexer(bits, bit + 1, address + 2 ** bit), ...multiplexer(bits, bit + 1, address), IF];
  const goalOf = (problem) => prepare({ params: workload.params.parse({ problem }), seed: 1 }).target;

  test.each([
    ['mux20', 4],
    ['mux37', 5],
    ['mux70', 6],
  ])('%s: a tree that is wrong on a single case is no solution', (problem, bits) => {
    const target = goalOf(problem);
    const allOnes = target.inputs.flatMap((_, input) => (input ? [input, AND] : [input]));

    const prover = proverOf(target);
    expect(prover.solves([...multiplexer(bits), ...allOnes, OR])).toBe(true);
    expect(prover.solves([...multiplexer(bits), ...allOnes, 0, NAND, AND])).toBe(false);
  });

  test('the diagrams agree with trying every case', () => {
    const prover = proverOf(goalOf('mux6'));
    const verdicts = new Set();
    const leaf = fc.nat(5);
    const gate = fc.integer({ min: AND, max: IF - 1 });
    fc.assert(
      fc.property(leaf, leaf, leaf, gate, gate, gate, (a, b, c, f, g, h) => {
        const nodes = [...multiplexer(2), a, b, f, c, g, h];
        verdicts.add(prover.solves(nodes));
        return isMultiplexer(nodes, 2) === prover.solves(nodes);
      }),
      { numRuns: 1000 },
    );
    expect(verdicts.size).toBe(2);
  });
});

describe('truth tables', () => {
  const read = (text) => readTruthTable({ name: 'table', text });
  const XOR = 'a,b,out\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n';

  test("a user's table is solved, in its own names", async () => {
    const result = await onModel({ population: 100, nodes: 15 }, { input: { name: 'xor.csv', text: XOR } });
    expect(result.status).toBe('right');
    expect([0, 1, 2, 3].map((bits) => interpret(result.answer.program, assign(['a', 'b'], bits)).value)).toEqual([
      0, 1, 1, 0,
    ]);
  });

  test('a table with more rows than cases, and inputs beyond one word, is sampled', async () => {
    const rows = Array.from({ length: 300 }, (_, row) =>
      Array.from({ length: 40 }, (_, input) => (row >> (input % 9)) & 1),
    );
    const text = rows.map((row) => [...row, row[38]].join(' ')).join('\n');
    const result = await onModel({ population: 200, cases: 64, nodes: 7 }, { input: { name: 'wide', text } });
    expect([result.status, result.answer.solved]).toEqual(['right', true]);
  });

  test.each([
    'Exclusive or\r\n\r\na;b;out\r\n0;0;0\r\n0;1;1\r\n1;0;1\r\n1;1;0\r\n',
    'a\tb\tout\nFALSE\tFALSE\tFALSE\nFALSE\tTRUE\tTRUE\nTRUE\tFALSE\tTRUE\nTRUE\tTRUE\tFALSE',
    'a b out\nF F F\nF T T\nT F T\nT T F\nT T F\n',
    'a,b,F\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n',
  ])('the same table saved as %j', (text) =>
    expect(read(text)).toMatchObject({ rows: read(XOR).rows, inputs: ['a', 'b'] }),
  );

  test('a dash stands for both values', () => {
    expect(read('a,b,c,out\n1,-,-,1\n0,0,0,-\n0,1,1,0').cases).toBe(5);
    expect(read('x,y,out\n1,x,1\n0,0,0')).toMatchObject({ cases: 3, inputs: ['x', 'y'] });
  });

  test.each([
    [`${XOR}1,1,1`, /Line 6.*line 5/],
    [`${XOR}1,2,1`, /Line 6.*"2"/],
    ['0\n1\n', /a column for each input/],
    [`${'0 '.repeat(31)}0\n${'- '.repeat(31)}0`, /Line 2.*1,048,576/],
  ])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));

  test('any text gives a table or a refusal', () => {
    const text = fc.string({
      unit: fc.constantFrom('0', '1', ',', ',', '\n', '\n', ' ', '-', 'a', 'T', '"', ';'),
      size: 'medium',
    });
    fc.assert(
      fc.property(text, (given) => {
        try {
          return read(given).cases > 0;
        } catch (error) {
          return error instanceof Refusal;
        }
      }),
      fuzzing(500),
    );
  });
});
