import { readFileSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedText, fuzzing } from '../../test/fuzz';
import { validateWithoutGpu } from '../agpu/validate';
import { KernelError } from '../wgsl/source';
import { Executable } from './executable';
import { previewKernels } from './preview';
import { Macros } from './syntax/macros';
import { preprocess } from './syntax/preprocess';

const compile = (text, headers) => new Executable({ file: 'main.cu', text, headers });

/** The first fault of a program or of one of its kernels. */
function faultOf(text, headers) {
  try {
    return previewKernels(compile(text, headers)).find(({ translated }) => translated instanceof KernelError)
      ?.translated.diagnostics[0];
  } catch (error) {
    if (error instanceof KernelError) return error.diagnostics[0];
    throw error;
  }
}

const expand = (text) => preprocess({ 'main.cu': text }, new Macros(), () => undefined);

test.each([
  ['#define f(x) x + f(x)\nf(f(1))', '1 + f ( 1 ) + f ( 1 + f ( 1 ) )'],
  ['#define a b\n#define b a\na b', 'a b'],
  ['#define S(x) #x\n#define T(x) S(x)\n#define N 4\nS(N) T(N)', '"N" "4"'],
  ['#define J(a, b) a##b\nJ(, x) J(x, ) J(1, 2)', 'x x 12'],
  ['#define V(...) f(0, ##__VA_ARGS__)\nV() V(1, (2, 3))', 'f ( 0 ) f ( 0 , 1 , ( 2 , 3 ) )'],
  ['#define G (x)\n#define F(x) x\nG F', '( x ) F'],
  ["#if 0\nit's not C\n#if 1\nno\n#endif\n#elif 2 > 1 ? 1 : 0\nyes\n#else\nno\n#endif", 'yes'],
  ['#define LONG 1 \\\n + 2 // comment\nLONG', '1 + 2'],
])('the preprocessor expands %j', (text, expected) => {
  expect(
    expand(text)
      .map((token) => token.text)
      .join(' '),
  ).toBe(expected);
});

test('what a macro expands to stands where it is used, and its arguments where they are', () => {
  expect(expand('#define F(x) (x)\n\nF(\n  a)').map(({ place }) => [place.line, place.column])).toEqual([
    [3, 1],
    [4, 3],
    [3, 1],
  ]);
});

const inMain = (body) => `int main() {\n${body}\n}`;
const inKernel = (body, before = '') =>
  `${before} __global__ void k(float *x) {\n${body}\n}\nint main() { k<<<1, 1>>>(0); }`;

test.each([
  [inMain('int x = 1\nreturn x;'), "A ';' is missing after '1'."],
  [inKernel('x[threadIDx.x] = 0;'), "'threadIDx' is not declared. Did you mean 'threadIdx'?"],
  [inMain('cout << 1;'), "'cout' is not declared. Write std::cout."],
  [inMain('float *x = malloc(4);'), 'A value of type void* cannot be used as float*. C++ needs a cast: (float*).'],
  [inMain('int i = threadIdx.x;'), "'threadIdx' exists only in a kernel."],
  [inMain('cudaMemcpy(0, 0, 4);'), "'cudaMemcpy' takes 4 arguments, not 3."],
  [`__global__ void k() {} ${inMain('k();')}`, "'k' is a kernel. Launch it with k<<<blocks, threads>>>(…)."],
  [`void k() {} ${inMain('k<<<1, 1>>>();')}`, "'k' is not a kernel. Write __global__ before it."],
  [inKernel('x[0] = f();', 'int f() { return 1; }'), "'f' is a host function, which a kernel cannot call."],
  [inKernel('x[0] = count;', 'int count = 1;'), "'count' is a variable of the host, which a kernel cannot use."],
  [
    inKernel('int n = 4; __shared__ float tile[n];'),
    "The length of 'tile' must be known when the program is compiled.",
  ],
  [inKernel('x[0.5] = 1;'), 'An index must be a whole number, not a double.'],
  [inMain('const int n = 1; n++;'), 'This is const, so it cannot be changed.'],
  [inMain('std::vector<int> v; std::sort(v.begin(), v.end(), 3);'), "The library's"],
  [`int f();${inMain('return f();')}`, "'f' is declared, and never defined."],
  ['\n#include "mine.h"', 'The file "mine.h" is not here.'],
  ['\n#include "cuda_utils.h"', 'The file "cuda_utils.h" is not here.'],
  [inMain('struct { int a, b; } pair = {.b = 1, .a = 2};'), 'Name members in their order.'],
  [inMain('int n = rand(), a[n][n] = {1, 2};'), 'and so is each row.'],
  ['\nint main() {\nif (1) {\n}', "This '{' is never closed with '}'."],
  ['\n#ifdef A\nint main() {}', 'This #ifdef has no #endif.'],
  [inMain('thrust::make_zip_iterator();'), "'make_zip_iterator' is not in the part of the library that Lockstep has."],
  [inMain('cublasLtHandle_t handle;'), "Lockstep cannot run this part of cuBLAS ('cublasLtHandle_t')."],
  [inKernel('x[0] = __shfl_down(x[0], 1);'), 'Write __shfl_down_sync'],
  [inMain('std::unordered_set<int> s; for (int x : s) {}'), 'A loop cannot go through'],
  [inKernel('x = (float *)malloc(4);'), "Lockstep cannot run 'malloc' in a kernel."],
  [
    `\n${inKernel('x[0] = f(3);', '__device__ int f(int n) { return n ? f(n - 1) : 0; }')}`,
    'Lockstep cannot run recursion in a kernel',
  ],
  ['struct A {\n__global__ void k() {} };', 'A kernel cannot be a member of a class.'],
  [inKernel('cooperative_groups::this_grid().sync();'), 'Lockstep cannot run a barrier across all blocks'],
  ['\n_global_ void k() {}', "Did you mean '__global__'?"],
  ['#define N 8;\nint a[N];', "It comes from the #define of 'N'."],
  ['%%writefile a.cu\n!nvcc a.cu', 'This line is for a notebook'],
  [`__global__ void k() {} ${inMain('k<<1, 1>>();')}`, 'A launch has three brackets'],
  [inKernel('x[1 + threadIdx] = 0;'), 'Write threadIdx.x'],
  [inKernel('std::cout << 1;'), 'Use printf.'],
  [inMain('again: goto again;'), 'Lockstep cannot run this goto.'],
  ['struct A {}; struct B {};\nstruct C : A, B {};', 'Lockstep cannot run a class with several base classes.'],
])('a fault is named on line 2: %j', (text, message) => {
  expect(faultOf(text)).toMatchObject({ file: 'main.cu', line: 2, message: expect.stringContaining(message) });
});

const wgslOf = (body) =>
  previewKernels(
    compile(`__global__ void k(float *x, float4 *v) { __shared__ float s[64]; int i = threadIdx.x; ${body} }
    int main() { k<<<1, 64>>>(0, 0); }`),
  )[0].translated.text;
const ROUNDS = 'for (int k = blockDim.x / 2; k > 0; k /= 2) { if (i < k) s[i] += s[i + k]; __syncthreads(); }';

test.each([
  [`s[i] = i; __syncthreads(); ${ROUNDS} x[i] += s[0];`, 0],
  [`s[i] = i; __syncthreads(); ${ROUNDS} atomicAdd(x, s[i]);`, 0],
  [`s[i] = x[i]; __syncthreads(); ${ROUNDS} x[63 - i] = s[0];`, 1],
  ['for (int k = 0; k < 4; k++) { __syncthreads(); x[(i + k) % 64]++; }', 1],
  ['if (blockIdx.x) { x[i] = 1; __syncthreads(); } __syncthreads(); s[i] = x[0];', 2],
])('a barrier orders global memory only where that is needed: %s', (body, count) => {
  expect(wgslOf(body).split('storageBarrier()').length - 1).toBe(count);
});

test.each([
  ['int n = x[0]; for (int j = 0; j < n; j++) s[i] += x[j];', true],
  ['size_t n = x[0]; for (size_t j = 1; j < n; ++j) if (x[j] > 0) s[i] += x[j];', true],
  ['for (int j = 0; j < x[0]; j++) x[j] = 1;', false],
  ['int n = x[0]; for (int j = 0; j < n; j++) n -= x[j];', false],
  ['int n = x[0]; for (int j = 0; j < n; j++) j += x[j];', false],
  ['int n = x[0]; for (int j = 0; j < n; j++) if (x[j] < 0) break;', false],
])('a small loop with a fixed bound takes eight turns at once: %s', (body, isGrouped) => {
  expect(wgslOf(body).includes('turn < 8')).toBe(isGrouped);
});

test.each([
  ['v[i] = ((float4 *)x)[i];', false],
  ['v[i] = *(float4 *)&x[i * 4];', false],
  ['v[i] = *(float4 *)&x[i];', true],
])('alignment is checked only after a doubtful cast: %s', (body, isChecked) => {
  expect(wgslOf(body).includes('begin_message')).toBe(isChecked);
});

test("a kernel has CUDA's min where the program has its own for the host", () => {
  const [{ translated }] = previewKernels(
    compile(inKernel('x[0] = min(1, (int)x[1]);', 'int min(int, int) { return 7; }')),
  );
  expect(translated.text).toContain('min(1, ');
});

test.each([
  ['int j = blockDim.x / 2; j > 0; j /= 2', 6, '32i >> u32(turn)'],
  ['unsigned j = 1; j < blockDim.x; j *= 2', 6, '1u << u32(turn)'],
  ['int j = 30; j >= 0; j -= 8', 4, '30 - turn * 8'],
])('a loop whose turns are known counts by 1: %s', (header, turns, value) => {
  expect(wgslOf(`for (${header}) x[i] += j;`)).toContain(`turn < ${turns}; turn++) {\n    var j = ${value};`);
});

test('a buffer that is only read and written in vectors is an array of them', () => {
  expect(wgslOf('float4 a = v[i]; a.x++; v[i] = a;')).toContain('v: array<vec4<f32>>');
  expect(wgslOf('float4 a = v[i]; v[i].x = a.y;')).toContain('v: array<f32>');
});

test("a fault in a header of one's own is named there", () => {
  expect(faultOf('#include "a.h"\nint main() {}', { 'a.h': '\n\nint x = y;' })).toMatchObject({ file: 'a.h', line: 3 });
});

test.each([
  ['brackets', inMain(`return ${'('.repeat(50_000)}1;`)],
  ['macros', `${Array.from({ length: 40 }, (_, k) => `#define A${k} A${k + 1} A${k + 1}`).join('\n')}\nA0`],
  ['templates', 'template <int N> int f() { return f<N + 1>(); }\nint main() { return f<0>(); }'],
  ['includes', '#include "a.h"'],
])('%s without end are refused', (_, text) => {
  expect(faultOf(text, { 'a.h': '#include "a.h"' })).toBeDefined();
});

const SAMPLES = ['src/cuda/programs', 'src/workloads/cuda/programs'].flatMap((folder) =>
  readdirSync(folder).flatMap((file) => (file.endsWith('.cu') ? readFileSync(`${folder}/${file}`, 'utf8') : [])),
);

test('damaged programs get a refusal with a line, or else valid WebAssembly and valid WGSL', () => {
  fc.assert(
    fc.property(damagedText(SAMPLES), (text) => {
      let executable;
      try {
        executable = compile(text);
      } catch (error) {
        if (!(error instanceof KernelError)) throw error;
        const [{ file, line }] = error.diagnostics;
        expect([file, line >= 1 && line <= text.split(/\r\n|\r|\n/).length]).toEqual(['main.cu', true]);
        return;
      }
      new WebAssembly.Module(executable.host.bytes);
      for (const { translated } of previewKernels(executable)) {
        if (translated instanceof KernelError) expect(translated.diagnostics[0].file).toBe('main.cu');
        // A constant index past an array's end is the program's fault, and is named on its line.
        else
          expect(validateWithoutGpu(translated).filter(({ message }) => !message.includes('out of bounds'))).toEqual(
            [],
          );
      }
    }),
    { seed: 1, ...fuzzing(60) },
  );
}, 3_600_000);
