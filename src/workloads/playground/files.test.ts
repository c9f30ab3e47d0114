import { decode as decodePng, encode as encodePng } from 'fast-png';
import fc from 'fast-check';
import { encode as encodeJpeg } from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { fuzzing } from '../../../test/fuzz';
import { Refusal } from '../../input/refusal';
import { fromLink, toLink } from '../../lab/experiment/link';
import { runExperiment } from '../../lab/run/run';
import { readSourceFile } from './source-data';

const device = await testDevice({ portable: true });
const binary = (name, bytes) => ({ name, text: Buffer.from(bytes).toString('base64'), encoding: 'base64' });

function npy(descr, shape, data, { fortran = false, version = 1 } = {}) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape}), }\n`;
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUInt16LE(header.length);
  return Buffer.concat([
    Buffer.from('\x93NUMPY', 'latin1'),
    Buffer.from([version, 0]),
    length,
    Buffer.from(header),
    Buffer.from(data.buffer),
  ]);
}

const copying = (
  ...buffers
) => `${buffers.map((each, k) => `@group(0) @binding(${k}) var<storage, read_write> ${each};`).join('\n')}
@compute @workgroup_size(1) fn main() {}`;

/** Runs with these files attached, and saves the buffers that `saved` names, such as `a.npy`. */
async function run(main, params, files, { saved = [], reference, ...options } = {}) {
  const attachments = Object.fromEntries(files.map((file) => [file.name, file]));
  const kernels = { 'main.wgsl': main, ...(reference && { 'reference.wgsl': reference }) };
  const written = {};
  const beforeFreeing = async ({ save }) => {
    for (const name of saved) {
      const parts = [];
      for await (const part of save(...name.split('.'))) parts.push(part);
      written[name] = Buffer.concat(parts);
    }
  };
  const experiment = fromLink(toLink({ version: 1, workload: 'playground', kernels, params, attachments }, ''));
  return { ...(await runExperiment(experiment, { ...options, beforeFreeing })), written };
}
const filled = async (type, file, spec) =>
  run(copying(`a: array<${type}>`), { buffers: { a: { file: file.name, ...spec } } }, [file]);

describe('.npy', () => {
  test.each([
    ['<f4', '2, 3', Float32Array.of(1, 2, 3, 4, 5, 6), {}],
    ['<f8', '2, 3', Float64Array.of(1, 4, 2, 5, 3, 6), { fortran: true }],
    ['<i8', '1, 2, 3', BigInt64Array.of(1n, 4n, 2n, 5n, 3n, 6n), { fortran: true, version: 2 }],
    ['>i2', '6,', Int16Array.of(256, 512, 768, 1024, 1280, 1536), {}],
    ['|u1', '6L,', Uint8Array.of(1, 2, 3, 4, 5, 6), { version: 3 }],
    ['<f2', '6,', Uint16Array.of(0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600), {}],
    ['<c8', '1, 3', Float32Array.of(1, 2, 3, 4, 5, 6), { fortran: true }],
  ])('%s of shape (%s) is read in C order', async (descr, shape, data, options) => {
    const { answer } = await filled('f32', binary('a.npy', npy(descr, shape, data, options)));
    expect(answer.buffers.a).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test.each([
    [npy('<f4', '3,', Float32Array.of(1, 2)), /a.npy: Its shape needs 12 bytes, and it has 8/],
    [npy('<f4', '99999999999, 99999999999', Float32Array.of(1)), /Its shape needs/],
    [npy('|O', '1,', Float64Array.of(1)), /dtype is "\|O"/],
    [npy('<i8', '1,', BigInt64Array.of(-(2n ** 40n))), /-1099511627776, which i32 cannot hold/],
    [Buffer.from('1,2,3'), /neither a .npy file nor/],
  ])('a faulty file is refused', async (bytes, message) => {
    expect((await filled('i32', binary('a.npy', bytes))).message).toMatch(message);
  });

  test.each([
    ['the model', {}],
    ['a GPU', { device }],
  ])('shapes are sizes, and a product is checked and saved on %s', async (_, options) => {
    const main = `@group(0) @binding(0) var<storage> a: array<f32>; @group(0) @binding(1) var<storage> b: array<f32>;
      @group(0) @binding(2) var<storage, read_write> c: array<f32>; override K: u32; override N: u32;
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
        for (var k = 0u; k < K; k++) { c[id.y * N + id.x] += a[id.y * K + k] * b[k * N + id.x]; }
      }`;
    const params = {
      sizes: { M: 'a.rows', K: 'a.columns', N: 'b.columns' },
      buffers: { a: { file: 'a.npy' }, b: { file: 'b.csv' }, c: { length: 'M * N', expected: 'c.csv' } },
      passes: [{ entry: 'main', invocations: ['N', 'M'] }],
    };
    const files = [
      binary('a.npy', npy('<f4', '3, 1', Float32Array.of(1, 2, 3))),
      { name: 'b.csv', text: 'x;y\n0,1;10\n' },
      { name: 'c.csv', text: '0.1 10\n0.2 20\n0.3 30\n' },
    ];
    const { status, written } = await run(main, params, files, { ...options, saved: ['c.npy', 'c.csv'] });
    expect([status, String(written['c.csv'])]).toEqual(['right', '0.1,10\n0.2,20\n0.3,30\n']);
    const { shape, cells } = readSourceFile(binary('c.npy', written['c.npy']));
    expect([shape, cells]).toEqual([[3, 2], Float32Array.of(0.1, 10, 0.2, 20, 0.3, 30)]);
  });
});

test('n is the rows of the first file, unless it is set', async () => {
  const lengthWith = async (params) => {
    const settings = { ...params, buffers: { a: { file: 'a.csv', column: 'y' } } };
    const { answer } = await run(copying('a: array<u32>', 'b: array<u32>'), settings, [
      { name: 'a.csv', text: 'x,y\n1,7\n2,9\n' },
    ]);
    return [answer.buffers.a, answer.buffers.b.length];
  };
  expect(await lengthWith({})).toEqual([[7, 9], 2]);
  expect(await lengthWith({ n: 1024 })).toEqual([[7, 9], 1024]);
});

test("a question about a table is answered in that buffer's settings", async () => {
  const file = { name: 'a.csv', text: 'x;y\n1.234;5.678\n2.500;1.000\n' };
  const { message, remedy } = await filled('f32', file);
  expect(message).toMatch(/^a.csv: Line \d/);
  const answered = await Promise.all(remedy.choices.map(({ params }) => filled('f32', file, params.buffers.a)));
  expect(answered.map(({ answer }) => answer.buffers.a[2]).sort()).toEqual([2.5, 2500]);
  const totalled = { name: 'a.csv', text: 'what,x\nAda,1\nBo,2\nCy,4\nTotal,7\n' };
  const read = async (table) => (await filled('f32', totalled, { column: 'x', table })).answer.buffers.a;
  expect([await read({}), await read({ keepLines: [5] })]).toEqual([
    [1, 2, 4],
    [1, 2, 4, 7],
  ]);
});

test('a file that no buffer takes is pointed out', async () => {
  const { notes } = await run(copying('a: array<u32>'), {}, [{ name: 'a.csv', text: '1' }]);
  expect(notes).toEqual(['No buffer is filled from the attachment "a.csv".']);
});

test('the first line of a .raw file is its shape', async () => {
  const read = (text) => filled('f32', { name: 'input0.raw', text });
  expect((await read('2 2\r\n1.5 2\r\n3 4\r\n')).answer.buffers.a).toEqual([1.5, 2, 3, 4]);
  expect((await read('3\n7\n8\n')).message).toMatch(/Line 1: this gives the shape of 3 values, and 2 follow/);
});

describe('Matrix Market', () => {
  const file = { name: 'g.mtx', text: '%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 0\n3 1 5\n' };
  const csr = (...names) =>
    run(
      copying(...names),
      { buffers: Object.fromEntries(names.map((each) => [each.split(':')[0], { file: 'g.mtx' }])) },
      [file],
    );

  test('gives compressed rows by the names of the buffers, and keeps an edge of weight 0', async () => {
    const { answer, notes } = await csr('row_ptr: array<u32>', 'col_idx: array<u32>', 'a: array<f32>');
    expect(answer.buffers).toEqual({ row_ptr: [0, 2, 3, 4], col_idx: [1, 2, 0, 0], a: [0, 5, 0, 5] });
    expect(notes[0]).toMatch(/3 × 3 matrix with 4 entries, and fills 'row_ptr' \(its offsets\)/);
  });

  test('asks where a name says nothing', async () => {
    const { choices } = (await csr('a: array<u32>')).remedy;
    const answers = await Promise.all(choices.slice(3).map(({ params }) => filled('u32', file, params.buffers.a)));
    expect(answers.map(({ answer }) => answer.buffers.a)).toEqual([
      [0, 0, 1, 2],
      [0, 0, 5, 0, 0, 0, 5, 0, 0],
    ]);
  });
});

describe('images', () => {
  const png = (channels, depth, data) => binary('a.png', encodePng({ width: 2, height: 1, channels, depth, data }));
  const RGBA = Uint8Array.of(1, 2, 3, 4, 250, 0, 9, 255);

  test.each([
    [png(4, 8, RGBA), [0x04030201, 0xff0900fa]],
    [png(1, 16, Uint16Array.of(0, 0x8080)), [0xff000000, 0xff808080]],
    [png(2, 8, Uint8Array.of(5, 6, 7, 8)), [0x06050505, 0x08070707]],
    [png(1, 2, Uint8Array.of(0b01110000)), [0xff555555, 0xffffffff]],
  ])('a PNG gives packed pixels', async (file, pixels) =>
    expect((await filled('u32', file)).answer.buffers.a).toEqual(pixels),
  );

  test.each(['u32', 'vec4f'])('a PNG comes back from %s as it was', async (type) => {
    const { written } = await run(
      copying(`a: array<${type}>`),
      { buffers: { a: { file: 'a.png' } } },
      [png(4, 8, RGBA)],
      { saved: ['a.png'] },
    );
    expect(decodePng(written['a.png'])).toMatchObject({ width: 2, height: 1, data: RGBA });
  });

  test('a JPEG is turned upright', () => {
    const data = Buffer.alloc(4 * 16 * 8).map((_, at) => ((at >> 2) % 16 < 8 ? 255 : 0));
    const exifBuffer = Buffer.from('0049492a0008000000010012010300010000000600000000000000', 'hex');
    const { rows, columns, cells } = readSourceFile(
      binary('a.jpg', encodeJpeg({ width: 16, height: 8, data, exifBuffer }, 100).data),
    );
    expect([rows, columns, cells[7], cells.at(-1)]).toEqual([16, 8, 0xffffffff, 0xff000000]);
  });

  test('a damaged file gives data or a refusal', () => {
    const jpeg = encodeJpeg({ width: 2, height: 1, data: RGBA }).data;
    const samples = [Buffer.from(png(4, 8, RGBA).text, 'base64'), jpeg, npy('<f4', '1, 2', Float32Array.of(1, 2))];
    fc.assert(
      fc.property(fc.constantFrom(...samples), fc.nat(), fc.nat(255), fc.nat(40), (sample, place, byte, cut) => {
        const bytes = Uint8Array.from(sample.subarray(0, sample.length - (cut > 20 ? cut : 0)));
        bytes[place % bytes.length] = byte;
        try {
          const { rows, columns, cells } = readSourceFile(binary('a', bytes));
          expect(cells.length).toBe(rows * columns);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      }),
      fuzzing(300),
    );
  });
});

describe('textures', () => {
  const blur = (weight) => `@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var linear: sampler;
    @group(0) @binding(2) var out: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      let place = (vec2f(id.xy) + vec2f(1, 0.5)) / vec2f(textureDimensions(image));
      textureStore(out, id.xy, textureSampleLevel(image, linear, place, 0) * ${weight});
    }`;
  const file = binary(
    'a.png',
    encodePng({ width: 2, height: 1, channels: 3, data: Uint8Array.of(0, 100, 200, 100, 200, 0) }),
  );
  const bytesOf = ({ answer }, name = 'out') => Array.from(answer.buffers[name], (value) => Math.round(255 * value));
  const params = (sampler, pass) => ({
    buffers: { image: { file: 'a.png' }, linear: sampler },
    passes: [{ entry: 'main', invocations: ['columns', 'rows'], ...pass }],
  });

  test('are filled, sampled, checked and saved', async () => {
    const options = { device, reference: blur(1), saved: ['out.png'] };
    const clamped = await run(blur(1), params({}), [file], options);
    expect([clamped.status, bytesOf(clamped)]).toEqual(['right', [50, 150, 100, 255, 100, 200, 0, 255]]);
    expect([...decodePng(clamped.written['out.png']).data]).toEqual(bytesOf(clamped));
    expect(bytesOf(await run(blur(1), params({ address: 'repeat' }), [file], options)).slice(4)).toEqual([
      50, 150, 100, 255,
    ]);
    expect((await run(blur(0.98), params({}), [file], options)).message).toMatch(/differ.*out\[1\]/);
  });

  test('are swapped', async () => {
    const twice = await run(blur(1), params({}, { repeat: 2, swap: ['image', 'out'] }), [file], { device });
    expect(bytesOf(twice, 'image').slice(0, 4)).toEqual([75, 175, 50, 255]);
  });
});
