import { expect, onTestFinished, test, vi } from 'vitest';
import { runCuda } from '../../../test/cuda';
import { testDevice } from '../../../test/device';
import { LoopBudgets } from '../../gpu/loop-budgets';
import { fromPreset } from '../../lab/experiment/experiment';
import { cudaExperiment } from '../../lab/experiment/cuda-text';
import { makePlan } from '../../lab/experiment/plan';
import { traceWorkgroup } from '../../lab/inspect/debug';
import { modelInfo } from '../../lab/inspect/model-session';
import { Control } from '../../lab/host/control';
import { runExperiment } from '../../lab/run/run';
import { checkAnswer } from './check';
import { decodeSource } from '../common/cuda-files';
import { PRESETS, SHIPPED_TABS } from './presets';

const device = await testDevice();
const portable = await testDevice({ portable: true });
const ADD = SHIPPED_TABS['main.cu'];

/** The first program with a mistake, and the line that the mistake shows on. */
function mistaken(from, to, shownAt = to) {
  expect(ADD).toContain(from);
  const text = ADD.replace(from, to).replace('n = 100000', 'n = 1000');
  return [text, text.slice(0, text.indexOf(shownAt)).split('\n').length];
}

test.each(PRESETS)('the preset $id gets its verdict', async (preset) => {
  const { status, hazards, warnings } = await runExperiment(
    await fromPreset('cuda', preset),
    preset.id.startsWith('product') ? {} : { device },
  );
  if (preset.id === 'race') expect([status, hazards[0].kind, hazards[0].lines]).toEqual(['wrong', 'race', [11, 12]]);
  else expect([status, hazards, warnings]).toEqual([preset.id === 'hello' ? 'unchecked' : 'right', [], []]);
});

test.each([
  ['out-of-bounds', /index 1000 of 'sum'/, 'if (i < n) sum[i]', 'sum[i]', 'sum[i] = a'],
  [
    'out-of-bounds',
    /'a', which the launch at line \d+ has pointed at host memory/,
    '>>>(d_a',
    '>>>(a.data()',
    'if (i < n)',
  ],
  ['out-of-bounds', /reads 'd_sum' on the host, but that is device memory/, 'cudaFree(d_a);', 'sum[0] = d_sum[0];'],
  [
    'out-of-bounds',
    /writes element 1,000 of .*, which has room for 1,000/,
    'i < n; i++) {',
    'i <= n; i++) {',
    'a[i] = i',
  ],
  [
    'out-of-bounds',
    /memory that has been freed/,
    'const int threads',
    'cudaFree(d_b); const int threads',
    'if (i < n)',
  ],
  ['misuse', /at most 1,024 threads, not 2,048.*never checks/, 'threads = 256', 'threads = 2048', 'add<<<'],
  [
    'misuse',
    /says cudaMemcpyDeviceToHost, but its target, 'd_b', is device memory/,
    'b.data(), bytes, cudaMemcpyHostToDevice',
    'b.data(), bytes, cudaMemcpyDeviceToHost',
  ],
  ['misuse', /takes 4,000 bytes of 'd_a', which has 1,000/, '&d_a, bytes', '&d_a, n', 'cudaMemcpy(d_a'],
  ['misuse', /frees 'd_a' with free, and it needs cudaFree/, 'cudaFree(d_a)', 'free(d_a)'],
  ['crash', /assertion i != 700 fails for thread 188 of block 2/, 'if (i < n)', 'assert(i != 700); if (i < n)'],
  ['crash', /divides a whole number by zero/, 'printf(', 'wrong = n / wrong; printf('],
  ['crash', /the stack is full/, 'int main() {', 'int main() { float big[1 << 24]; big[0] = 0;'],
  [
    'divergent-barrier',
    /that other threads of its block pass by/,
    'if (i < n)',
    'if (i % 2) __syncthreads(); if (i < n)',
  ],
  ['uninitialised', /thread 250 of block 0 reads word 250 of 'a'/, 'a.data(), bytes', 'a.data(), n', 'if (i < n)'],
  ['race', /'sum'.*No __syncthreads\(\) lies between them/, 'sum[i] = a', 'sum[i / 2] = a'],
])('a mistake is named on its line: %s, %s', async (kind, message, ...edit) => {
  const [text, line] = mistaken(...edit);
  const { status, hazards } = await runCuda(text, { device });
  expect([status, hazards[0]]).toMatchObject([
    'wrong',
    { kind, message: expect.stringMatching(message), places: expect.arrayContaining([{ file: 'main.cu', line }]) },
  ]);
});

test.each([
  ['leak', /without freeing 'd_b'/, 'cudaFree(d_b);', '', 'cudaMalloc(&d_b'],
  ['double-as-float', /with floats/, 'a[i] + b[i];', '(a[i] + b[i]) * 1.0;'],
  ['misuse', /is a sizeof missing/, 'd_sum, bytes, cuda', 'd_sum, n, cuda'],
  [
    'misuse',
    /fetches byte 3,072 of 'd_sum', which nothing has written/,
    '(n + threads - 1) / threads',
    'n / threads',
    'cudaMemcpy(sum',
  ],
  ['misuse', /asks for a float/, 'printf(', 'printf("%f", n); printf('],
])('a warning is given on its line: %s, %s', async (kind, message, ...edit) => {
  const [text, line] = mistaken(...edit);
  expect((await runCuda(text)).warnings).toMatchObject([
    { kind, lines: [line], message: expect.stringMatching(message) },
  ]);
});

test('managed memory is not touched while a kernel may write it, and what nobody waits for is not printed', async () => {
  const kernel =
    '__global__ void k(int *x) { *x = 1; printf("hello"); }\nint main() { int *x; cudaMallocManaged(&x, 4); k<<<1, 1>>>(x);\n';
  expect((await runCuda(`${kernel}return *x; }`)).hazards).toMatchObject([{ kind: 'race', lines: [3] }]);
  const lost = await runCuda(`${kernel}}`);
  expect([lost.answer.output, lost.warnings[0].message]).toEqual(['', expect.stringContaining('prints is lost')]);
});

test('the verdict says that double ran as float', async () => {
  const [text] = mistaken('a[i] + b[i];', 'a[i] + b[i] * 1.0;');
  expect((await runCuda(text)).check).toMatchObject({
    kind: 'passed',
    method: expect.stringContaining('double as float'),
  });
});

test("after a fault in a kernel, calls fail with the codes that nvcc's build gets", async () => {
  const text = `__global__ void k(int *x) { *x = 1; }
    int main() { k<<<1, 1>>>(0); for (auto call : {cudaGetLastError, cudaDeviceSynchronize, cudaGetLastError, cudaGetLastError}) printf("%d ", call()); }`;
  expect((await runCuda(text)).answer.output).toBe('0 700 700 0 ');
});

test('a comment lifts the budget of a loop in a kernel', async () => {
  const [text] = mistaken('if (i < n)', 'for (; i < n; i += n) // no loop budget\n');
  const { tabs } = await makePlan(cudaExperiment(text), modelInfo());
  expect(tabs.at(-1).text).toMatch(/for \(.*i \+= n\) \{ \/\/ no loop budget/);
});

test("the textbook's breadth-first search gets warnings, and is right", async () => {
  const search = (mark) => `__global__ void visit(int *level, int *found, int current) {
      int v = blockIdx.x * blockDim.x + threadIdx.x;
      if (level[v] != current - 1) return;
      for (int k = 1; k <= 3; k++) {
        int next = (2 * v + k) % 128;
        if (level[next] == -1) { level[next] = ${mark}; *found = 1; }
      }
    }
    int main() {
      int *level, *found, current = 0;
      cudaMallocManaged(&level, 512); cudaMallocManaged(&found, 4);
      cudaMemset(level, -1, 512); level[0] = 0;
      do { *found = 0; visit<<<2, 64>>>(level, found, ++current); cudaDeviceSynchronize(); } while (*found);
      printf("%d", level[127]); cudaDeviceReset();
    }`;
  const { status, warnings } = await runCuda(search('current'), {}, { params: { expectedOutput: '6' } });
  expect([status, ...new Set(warnings.map(({ kind }) => kind))]).toEqual(['right', 'same-value-race']);
  expect((await runCuda(search('current + v / 1000'))).hazards[0].kind).toBe('race');
});

test("the debugger walks the user's lines, and a log point sees the user's names", async () => {
  const [text, line] = mistaken('if (i < n)', 'if (n > i)');
  const plan = await makePlan(cudaExperiment(text), modelInfo());
  const probes = [{ kind: 'log', place: { file: 'main.cu', line }, expression: 'i + n' }];
  const { trace } = await traceWorkgroup(plan, new Control(), {}, { probes });
  expect([...new Set(trace.steps.map(({ place }) => place.line))]).toEqual([line - 2, line - 1, line]);
  expect(trace.logs[0].value.words[3]).toBe(1003);
});

test('an error that the program looks at is its own business', async () => {
  const text = '__global__ void k() {}\nint main() { k<<<0, 1>>>(); puts(cudaGetLastError() ? "failed" : "ran"); }';
  expect(await runCuda(text, {}, { params: { expectedOutput: 'failed' } })).toMatchObject({
    status: 'right',
    warnings: [{ kind: 'misuse' }],
  });
});

test('the model runs a block that is too large for the GPU, unless its threads never meet', async () => {
  const program = (barrier) => `__global__ void k(int *x) { ${barrier} x[threadIdx.x] = threadIdx.x; }
    int main() { int *x; cudaMallocManaged(&x, 4000); k<<<1, 1000>>>(x); cudaDeviceSynchronize(); printf("%d", x[999]); cudaFree(x); }`;
  const [apart, together] = [
    await runCuda(program(''), { device: portable }),
    await runCuda(program('__syncthreads();'), { device: portable }),
  ];
  expect([apart.answer.output, apart.onModelBecause]).toEqual(['999', undefined]);
  expect([together.answer.output, together.onModelBecause]).toEqual(['999', expect.stringContaining('1,000 threads')]);
});

test('host code that never ends is bounded, and can be stopped', async () => {
  const text = 'int main() {\n  for (;;) {}\n}';
  expect((await runCuda(text, {}, { params: { seconds: 0.1 } })).hazards).toMatchObject([
    { kind: 'endless-loop', lines: [2] },
  ]);
  const control = new Control();
  expect((await runCuda(text, { control, onEvent: ({ type }) => type === 'progress' && control.stop() })).status).toBe(
    'stopped',
  );
});

test('a program gets its arguments and its input', async () => {
  const text =
    'int main(int n, char **words) { int a; float b; scanf("%d", &a); std::cin >> b; printf("%s %g é", words[n - 1], a * b); return 3; }';
  const result = await runCuda(text, {}, { params: { arguments: 'x  y' }, input: { name: 'in.txt', text: '4\n 1.5' } });
  expect(result).toMatchObject({ status: 'wrong', answer: { output: 'y 6 é', exitCode: 3 } });
});

test.each([
  ['a \nb\n\n', 'a\nb', 'passed'],
  ['took 1.5 ms, 7 GB', 'took {*} ms, {*} GB', 'passed'],
  ['ab', 'ab{*}b', 'failed'],
  ['a\nb', 'a{*}', 'failed'],
  ['a', undefined, 'unchecked'],
])('the output %j against %j is %s', (output, expected, kind) => {
  expect(checkAnswer({ output, exitCode: 0 }, expected).kind).toBe(kind);
});

test.each(['__global__ void first(int *) {}', 'template <class T> __global__ void first(T *) {}'])(
  'with no main, %s is sent to the playground',
  async (text) => {
    const { status, message } = await runCuda(text);
    expect([status, message]).toEqual(['failed', expect.stringContaining('The CUDA playground launches them')]);
  },
);

test('a file in UTF-16 is named as such, and a comment in an old code page does no harm', async () => {
  const program = '// Zw\xf6lf\nint main() { printf("12"); }';
  const run = (text, encoding) => runCuda(decodeSource(Buffer.from(text, encoding)));
  expect((await run(program, 'latin1')).answer.output).toBe('12');
  for (const text of [program, `\ufeff${program}`])
    expect((await run(text, 'utf16le')).message).toMatch(/line 1: .* UTF-16 .* Save it again as UTF-8/);
});

test('CUDA in a WGSL tab is sent to the right place', async () => {
  const result = await runExperiment({ workload: 'playground', kernels: { 'main.wgsl': ADD } }, {});
  expect(result).toMatchObject({ status: 'refused', message: expect.stringContaining('main.wgsl holds CUDA') });
});

test.each([
  ['float4 v = *(float4 *)(x + AT); x[0] = v.x', 'float4', 4, 2],
  ['((float2 *)(x + AT))[1] = make_float2(1, 2)', 'float2', 2, 1],
  ['double *wide = (double *)(x + AT); x[0] = wide[1]', 'double', 2, 3],
  ['atomicOr((unsigned *)((char *)x + AT), 1u)', 'unsigned int', 8, 6],
])('a misaligned access is named, as on an NVIDIA card: %s', async (access, type, good, bad) => {
  const run = (at, options) =>
    runCuda(
      `__global__ void k(float *x, int AT) { ${access}; }
      int main() {
        float *x; cudaMalloc(&x, 64); cudaMemset(x, 0, 64); k<<<1, 1>>>(x, ${at});
        printf("%s", cudaGetErrorString(cudaDeviceSynchronize())); cudaFree(x);
      }`,
      options,
    );
  for (const options of [{ device }, {}]) {
    expect(await run(good, options)).toMatchObject({ answer: { output: 'no error' }, hazards: [] });
    expect(await run(bad, options)).toMatchObject({
      answer: { output: 'misaligned address' },
      hazards: [{ kind: 'crash', lines: [1], message: expect.stringContaining(`its ${type} must be a multiple`) }],
    });
  }
});

test.each([
  [1, { answer: { output: '299999' }, onModelBecause: expect.stringContaining('the loop at line 1') }],
  [64, { status: 'failed', message: expect.stringContaining('budget ran out') }],
])('a loop of %d threads that is too long for the GPU', async (threads, expected) => {
  const raise = vi.spyOn(LoopBudgets.prototype, 'raise').mockReturnValue(false);
  onTestFinished(() => raise.mockRestore());
  const text = `__global__ void k(int *x, int n) { for (int i = n; i > 0; i--) x[threadIdx.x] = (n - i) / 10; }
    int main() { int *x; cudaMallocManaged(&x, 256); k<<<1, ${threads}>>>(x, 3000000); cudaDeviceSynchronize(); printf("%d", *x); }`;
  expect(await runCuda(text, { device })).toMatchObject(expected);
});

test('a loop whose turns are grouped takes each of them, also at the ends of its type', async () => {
  const ranges = [
    [0, 0],
    [5, 2],
    [0, 7],
    [0, 8],
    [-3, 14],
    [2 ** 31 - 20, 2 ** 31 - 1],
    [2 ** 31 - 1, -(2 ** 31) + 9],
  ];
  const text = `__global__ void k(unsigned *x, int from, int to) { for (int i = from; i < to; i++) *x = 3 * *x + i; }
    int main() {
      unsigned *x; cudaMallocManaged(&x, 4);
      ${ranges.map((range) => `*x = 1; k<<<1, 1>>>(x, ${range}); cudaDeviceSynchronize(); printf("%u ", *x);`).join('')}
    }`;
  const expected = ranges.map(([from, to]) => {
    let x = 1;
    for (let i = from; i < to; i++) x = (3 * x + i) >>> 0;
    return `${x} `;
  });
  for (const options of [{ device }, {}]) expect((await runCuda(text, options)).answer.output).toBe(expected.join(''));
});

test.each([
  ['float sum; for (int i = 0; i < n; i++) sum += i; *x = sum', ['sum']],
  ['int unset; *x = unset', ['unset']],
  ['float sum; for (int i = 0; i < n; i++) if (i) sum += i; else sum = 0; *x = sum', []],
  ['float sum; *&sum = 1; sum++; *x = sum', []],
  ['int unused; *x = sizeof unused', []],
])('a variable that is never given a value is named, on either side: %s', async (body, names) => {
  for (const [space, launch] of [
    ['__global__', '<<<1, 1>>>'],
    ['', ''],
  ]) {
    const { hazards } = await runCuda(`${space} void f(float *x, int n) { ${body}; }
      void unused() { int count; count++; }
      int main() { float *x; cudaMallocManaged(&x, 4); f${launch}(x, 3); cudaDeviceSynchronize(); }`);
    expect(hazards).toMatchObject(
      names.map((name) => ({
        kind: 'uninitialised',
        lines: [1],
        message: expect.stringContaining(`'${name}' is read`),
      })),
    );
  }
});

test.each(['int32_t main()', '__host__ int main(int, char **)', 'auto main() -> int'])(
  '%s starts a program',
  (heading) => {
    expect(cudaExperiment(`__global__ void k() {}\n${heading} { return 0; }`).workload).toBe('cuda');
  },
);
