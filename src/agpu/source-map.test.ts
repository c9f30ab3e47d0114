import { expect, test } from 'vitest';
import { testDevice } from '../../test/device';
import { GpuMachine } from '../gpu/gpu-machine';
import { assemble, join } from '../wgsl/source';
import { ModelMachine } from './model-machine';
import { Tracer } from './tracer';

const FILE = 'kernel.cu';
const HEAD = `override LANES = 8u; var<workgroup> tile: array<u32, LANES>;
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(LANES) fn main(@builtin(local_invocation_index) lane: u32) {`;

/** What a translator gives: statements by their lines in another file. Here they all share one line of WGSL. */
function translated(statements) {
  const pieces = Object.entries({ 10: HEAD, ...statements, 99: '}' });
  const parts = pieces.map(([line, text]) => ({
    text,
    spans: [{ start: 0, place: { file: FILE, line: +line, column: 5 } }],
  }));
  return assemble({ 'before.wgsl': 'fn other() {\n}', 'kernel.wgsl': join(parts, ' ') });
}

async function run(machine, statements) {
  const kernel = await machine.compile(translated(statements), 'main');
  const out = machine.allocate('out', 32);
  machine.startClock();
  machine.dispatch(kernel, { out }, 1);
  await machine.read(out);
}
const at = (line) => ({ file: FILE, line });

test('hazards, warnings and counts are on the lines of the file that the WGSL was made from', async () => {
  const machine = new ModelMachine();
  await run(machine, {
    21: 'tile[lane] = lane;',
    34: 'let next = tile[(lane + 1) % LANES];',
    40: 'out[lane + 1] = next;',
    55: 'let root = sqrt(-f32(lane));',
  });
  const { hazards, warnings, profile } = machine.report();
  expect([...hazards, ...warnings]).toMatchObject([
    { lines: [21, 34], places: [at(21), at(34)], message: expect.stringMatching(/at line 21, and .* at line 34\./) },
    { lines: [40], places: [at(40)], message: expect.stringContaining('Out of bounds at line 40') },
    { lines: [55], places: [at(55)], message: expect.stringContaining('At line 55') },
  ]);
  expect(profile.lines).toMatchObject([21, 34, 40, 55].map(at));
});

test('so are errors and endless loops, on both machines', async () => {
  const device = await testDevice();
  for (const machine of [() => new ModelMachine(), () => new GpuMachine(device, { guarded: true })]) {
    await expect(run(machine(), { 20: 'let x = 1u;', 30: 'out[0] = x + missing;' })).rejects.toMatchObject({
      message: expect.stringContaining('kernel.cu, line 30:'),
      diagnostics: [{ ...at(30), column: 5 }],
    });
    await expect(run(machine(), { 20: 'let x = 1u;', 47: 'while out[0] < x { }' })).rejects.toMatchObject({
      message: expect.stringContaining('The loop at line 47 of kernel.cu'),
      place: at(47),
    });
  }
});

test('a probe stands on a line of that file, and sees the names of the kernel', async () => {
  const probe = { kind: 'log', place: at(30), expression: 'value + 1' };
  const observer = new Tracer({ probes: [probe] });
  const statements = { 20: 'var value = lane;', 25: 'value *= 10;', 30: 'out[lane] = value;' };
  await run(new ModelMachine({ observer, probes: new Map([[0, probe]]) }), statements);
  const { steps, logs } = observer.trace;
  expect(steps.map(({ place }) => place)).toEqual([20, 25, 30, 99].map(at));
  expect(logs.map(({ step, value }) => [step, value.words[3]])).toEqual([[2, 31]]);
});
