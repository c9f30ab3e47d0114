import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { fromPreset } from '../../lab/experiment/experiment';
import { runExperiment } from '../../lab/run/run';
import { workload as custom } from './custom';
import { workload as chain } from './matrix-chain';
import { workload as rna } from './rna';
import { randomBases } from './rna/energies';
import { scoreStructure } from './rna/reference';

const device = await testDevice();
const portable = await testDevice({ portable: true });
const run = (workload, more, options = { device }) => runExperiment({ version: 1, workload, ...more }, options);
const typed = (text, more = {}) => ({ variant: 'lanes', input: { name: 'input', text }, ...more });
const edit = ({ kernels }, file, ...pairs) => ({
  [file]: pairs.reduce((text, [from, to]) => (expect(text).toContain(from), text.replace(from, to)), kernels[file]),
});
const starter = (id) =>
  fromPreset(
    'npdp',
    custom.presets.find((preset) => preset.id === id),
  );

describe('the template', { timeout: 60_000 }, () => {
  test.each([1, 2, 30, 31, 32, 64, 165])('later steps trace the same solution of %i values', async (n) => {
    const tiles = await run('npdp', { params: { n } }, { device: portable });
    const panels = await run('npdp', { params: { n }, variant: 'panels' }, { device: portable });
    const lanes = await run('npdp', { params: { n }, variant: 'lanes' });
    expect([tiles.status, tiles.variant, tiles.answer]).toEqual(['right', 'tiles', lanes.answer]);
    expect([panels.status, panels.answer]).toEqual(['right', lanes.answer]);
  });

  test('past the reach of the CPU, a sample finds a schedule that drops long splits', async () => {
    const kernels = edit(custom, '1-diagonals.wgsl', ['k < j; k++', 'k < j && j - i < 650u; k++']);
    const result = await run('npdp', { params: { n: 700 }, kernels });
    expect([result.status, result.check.mismatches[0].at]).toEqual(['wrong', 'cell (0, 700)']);
  });

  test('a missing barrier is a race', async () => {
    const kernels = edit(custom, '2-lanes.wgsl', ['workgroupBarrier();', '']);
    const result = await run('npdp', { params: { n: 12 }, variant: 'lanes', kernels }, {});
    expect([result.status, result.hazards[0].kind]).toEqual(['wrong', 'race']);
  });

  test.each(['diagonals', 'lanes', 'tiles', 'panels'])(
    '%s takes every split once: sums count bracketings',
    async (variant) => {
      const text = `alias Cell = u32; const NONE = 0u;
      fn base(i: u32) -> Cell { return 1u; }
      fn candidate(i: u32, k: u32, j: u32, left: Cell, right: Cell) -> Cell { return left * right; }
      fn choose(a: Cell, b: Cell) -> Cell { return a + b; }
      fn finish(i: u32, j: u32, best: Cell) -> Cell { return best; }`;
      const n = ['tiles', 'panels'].includes(variant) ? 130 : 40;
      let catalan = 1n;
      for (let m = 0n; m < n - 1; m++) catalan = (catalan * (4n * m + 2n)) / (m + 2n);
      const result = await run('npdp', { params: { n }, variant, kernels: { 'recurrence.wgsl': text } }, {});
      expect([result.status, result.answer.value]).toEqual(['right', Number(BigInt.asUintN(32, catalan))]);
      expect(result.check.method).toMatch(/sequential order/);
    },
  );

  test('a recurrence that has a name of the last step runs with the step before', async () => {
    const kernels = edit(chain, 'chain.wgsl', ['fn base(', 'const DEPTH = 3u;\nfn base(']);
    expect(await run('matrix-chain', { params: { n: 5 }, kernels }, {})).toMatchObject({
      status: 'right',
      variant: 'tiles',
    });
  });

  test('a choice that depends on the order is wrong', async () => {
    const kernels = edit(custom, 'recurrence.wgsl', ['max(a, b)', 'b']);
    const result = await run('npdp', { params: { n: 20 }, variant: 'lanes', kernels });
    expect([result.status, result.hazards]).toEqual(['wrong', []]);
  });

  test('a recurrence that solves another problem is wrong, until the objective is said to be the user’s own', async () => {
    const kernels = edit(chain, 'chain.wgsl', ['return Cell();', 'return Cell(1u, 0u);']);
    const builtIn = await run('matrix-chain', typed('2 3 4', { kernels }), {});
    expect([builtIn.status, builtIn.message]).toEqual(['wrong', expect.stringContaining('ownObjective=true')]);
    const own = await run('matrix-chain', typed('2 3 4', { kernels, params: { ownObjective: true } }), {});
    expect(own).toMatchObject({ status: 'right', answer: { cost: '26' }, check: { by: 'own-code' } });
  });

  test('a fault of the schedule past the first points shows under a recurrence of one’s own too', async () => {
    const kernels = {
      ...edit(custom, 'recurrence.wgsl', ['max(a, b)', 'max(b, a)']),
      ...edit(custom, '1-diagonals.wgsl', ['k < j; k++', 'k < j && i != 150u; k++']),
    };
    expect((await run('npdp', { params: { n: 200 }, kernels })).message).toMatch(/^The table's cell \(150, /);
  });

  test('the search tree and the parser give their known answers', async () => {
    const tree = await run('npdp', { ...(await starter('search-tree')), ...typed('34\n8\n50\n') });
    expect([tree.status, tree.answer.value, tree.answer.steps[0].option]).toEqual(['right', 142, 2]);
    const cyk = await starter('cyk');
    const parsed = await run('npdp', { ...cyk, ...typed('(a+b)*c') }, {});
    expect([parsed.status, parsed.answer.value, parsed.answer.steps.length]).toEqual(['right', 1, 6]);
    expect((await run('npdp', { ...cyk, ...typed('(a+b*c') }, {})).answer.value % 2).toBe(0);
  });

  test('a table that does not fit is refused with the size that does', async () => {
    const result = await run('npdp', { params: { n: 9000 } }, { device: portable });
    expect([result.status, result.message]).toEqual(['refused', expect.stringContaining('can take 8,159 values')]);
  });

  test('sharing a cell takes fewer transactions than a thread for each', async () => {
    const count = async (variant) =>
      (await run('triangulation', { params: { n: 69 }, variant }, {})).profile.transactions;
    expect(await count('lanes')).toBeLessThan((await count('diagonals')) / 2);
  });
});

describe('matrix chain', { timeout: 60_000 }, () => {
  test.each([
    ['[30,35,15,5,10,20,25]', '15125'],
    ['5,10,3,12,5,50,6', '2010'],
    ['1 5 25 30 100 70 2 1 100 250 1 1000 2', '38120'],
    ['1000 1 500 12 1 700 2500 3 2 5 14 10', '1773740'],
    ['2048 2048 2048', '8589934592'],
    ['1625 1625 1625 1625', String(2n * 1625n ** 3n)],
    ['65535 65535 65535', String(65535n ** 3n)],
    ['1 65536 1 65536 65536 1', '4295098369'],
    ['1 1000001 1', '1000001'],
    ['1048575 1048575 1048575', String(1048575n ** 3n)],
    [Array(18).fill(1048575).join(' '), String(16n * 1048575n ** 3n)],
    ['2642245 2642245 2642245', String(2642245n ** 3n)],
    ['4294967295 4294967295 1', String(4294967295n ** 2n)],
    ['4194304 4194304 4194304 1', String(2n ** 45n)],
    ['7 9', '0'],
  ])('%s costs %s', async (text, cost) => {
    const result = await run('matrix-chain', typed(text));
    expect([result.status, result.answer.cost]).toEqual(['right', cost]);
  });

  test.each(['2642246 2642246 2642246', '2642245 2642245 2642245 2642245', Array(19).fill(1048575).join(' ')])(
    '%s is refused, not wrapped',
    async (text) => {
      expect(await run('matrix-chain', typed(text))).toMatchObject({
        status: 'refused',
        message: expect.stringMatching(/64 bits/),
      });
    },
  );

  test('gives the order and the cost from left to right', async () => {
    expect((await run('matrix-chain', typed('30 35 15 5 10 20 25'))).answer).toEqual({
      cost: '15125',
      order: '((A1 (A2 A3)) ((A4 A5) A6))',
      leftToRight: '40500',
    });
  });

  test.each([60_000, 1_000_000, 3_000_000])('the last step is exact with dimensions up to %i', async (largest) => {
    expect(await run('matrix-chain', { params: { n: 55, largest } }, {})).toMatchObject({ status: 'right' });
  });
});

describe('RNA', { timeout: 60_000 }, () => {
  test('folds many records in one run, in the order given', async () => {
    const trna = (await rna.presets[0].input()).text;
    const text = `>dna\nAAATTTTCTCCGGAATATTGATTGAATGAA\n${trna}>crlf\r\nUCUAAUUAAUAGAUG\r\n>one\nc\n`;
    const { status, answer } = await run('rna', typed(text, { variant: 'tiles' }), { device: portable });
    expect(status).toBe('right');
    const folds = answer.records.map(({ mfe, structure }) => [mfe, structure.length]);
    expect(folds).toEqual([
      [-1.7, 30],
      [-22.4, 76],
      [-0.5, 15],
      [0, 1],
    ]);
  });

  test('records that lie side by side fold as they do alone, in far fewer dispatches', async () => {
    const text = [1, 2, 9, 40, 33, 33, 61, 5, 70].map((length, at) => `>${at}\n${randomBases(length, at)}\n`).join('');
    const [together, inTurn] = [
      await run('rna', typed(text, { variant: 'band' }), {}),
      await run('rna', typed(text), {}),
    ];
    expect(together).toMatchObject({ status: 'right', hazards: [], answer: inTurn.answer });
    expect(together.profile.dispatches).toBeLessThan(inTurn.profile.dispatches / 3);
  });

  test('strips fill the table of the band, in fewer dispatches', async () => {
    const text = [1, 2, 5, 6, 28, 29, 30, 9, 101].map((length, at) => `>${at}\n${randomBases(length, at)}\n`).join('');
    const [strips, band] = [
      await run('rna', typed(text, { variant: 'strips' }), {}),
      await run('rna', typed(text, { variant: 'band' }), {}),
    ];
    expect(strips).toMatchObject({ status: 'right', hazards: [], answer: band.answer, check: { by: 'full' } });
    expect(strips.profile.dispatches).toBeLessThan(band.profile.dispatches / 3);
  });

  test.each([
    [15, 15],
    [0, 30],
    [30, 0],
    [1, 29],
    [29, 1],
    [2, 28],
    [28, 2],
    [15, 16],
  ])('strips agree with the CPU around a loop of %i and %i bases', async (left, right) => {
    const text = `GGCGCGGCGG${'A'.repeat(left)}GCCGGCGNAAGCCGGC${'A'.repeat(right)}CCGCCGCGCC`;
    const result = await run('rna', typed(text, { variant: 'strips' }), { device: portable });
    expect(result).toMatchObject({ status: 'right', check: { by: 'full' } });
  });

  test('edited energies run in the band, and edited strips are compared with the shipped ones', async () => {
    const energies = edit(rna, 'turner.wgsl', ['60 * difference', 'difference * 60']);
    expect(await run('rna', { params: { n: 20 }, kernels: energies }, {})).toMatchObject({
      status: 'right',
      variant: 'band',
    });
    const kernels = edit(rna, 'strips.wgsl', ['let exists = ', 'let exists = true && ']);
    expect(await run('rna', { params: { n: 425 }, kernels }, { device: portable })).toMatchObject({
      status: 'right',
      variant: 'strips',
      check: { method: expect.stringContaining('shipped kernels') },
    });
  });

  test('records run in turn where an edit asks for the length of its record', async () => {
    const kernels = edit(rna, 'turner.wgsl', ['letter(j + 1u) != GAP', 'j + 2u < sweep.points']);
    const result = await run(
      'rna',
      typed('>a\nGGCGCGAAAGCGCC\n>b\nAGGCGCGAAAGCGCC\n', { variant: 'band', kernels }),
      {},
    );
    expect([result.status, result.variant]).toEqual(['right', 'band']);
  });

  test('the largest interior loop and an unknown base agree with the CPU', async () => {
    const [stem, loop] = ['GGCGCGGCGG', 'A'.repeat(15)];
    const text = `${stem}${loop}GCCGGCGNAAGCCGGC${loop}CCGCCGCGCC`;
    const { status, answer } = await run('rna', typed(text), {});
    expect(status).toBe('right');
    expect(answer.records[0].structure).toMatch(/^\({10}\.{15}\(+\.+\)+\.{15}\){10}$/);
  });

  test('a structure that the model forbids has no score', () => {
    expect(scoreStructure('GGGAAAACCC', '(((....)))')).toBeLessThan(0);
    expect(scoreStructure('GGGAAAACCC', '((((..))))')).toBeNaN();
  });
});
