import { expect, test } from 'vitest';
import { runCuda } from '../../test/cuda';

const managed = (name, values) =>
  `float *${name}; cudaMallocManaged(&${name}, ${4 * values.length});
   { float given[] = {${values}}; memcpy(${name}, given, sizeof given); }`;

// By columns, a is [1 3 5; 2 4 6] and b is [1 0; 0 1; 2 -1]. The expected values follow from BLAS's definitions.
test.each([
  ['cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, &two, a, 2, b, 3, &one, c, 2)', '32 48 26 36'],
  ['cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_T, 2, 2, 2, &one, a, 2, b, 3, &zero, c, 2)', '1 3 2 4'],
  [
    'cublasSgemmStridedBatched(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 1, &one, a, 2, 2, b, 1, 2, &one, c, 2, 2, 2)',
    '11 22 36 48',
  ],
  ['cublasSgemv(h, CUBLAS_OP_T, 2, 3, &one, a, 2, a, 2, &zero, c, 1)', '7 15 23 40'],
  ['cublasSger(h, 2, 2, &two, a, 1, a + 2, 1, c, 2)', '16 32 38 56'],
  ['cublasSgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, &one, a, 2, &two, b, 3, c, 2)', '3 3 2 6'],
  ['cublasSaxpy(h, 2, &two, a, 3, c, 2); cublasSscal(h, 2, &two, c, 1)', '24 40 38 40'],
  ['cublasSdot(h, 3, a, 1, b, 1, c); cublasSnrm2(h, 2, a + 2, 1, c + 1); cublasSasum(h, 6, b, 1, c + 2)', '7 5 5 40'],
  ['int at; cublasIsamax(h, 6, b, 1, &at); c[0] = at', '3 20 30 40'],
])('cuBLAS: %s', async (calls, output) => {
  const { answer, hazards } = await runCuda(`int main() {
    cublasHandle_t h; cublasCreate(&h); float zero = 0, one = 1, two = 2;
    ${managed('a', [1, 2, 3, 4, 5, 6])} ${managed('b', [1, 0, 2, 0, 1, -1])} ${managed('c', [10, 20, 30, 40])}
    ${calls}; cudaDeviceSynchronize(); printf("%g %g %g %g", c[0], c[1], c[2], c[3]); }`);
  expect([answer.output, hazards]).toEqual([output, []]);
});

// The expected values follow from CUB's definitions.
test.each([
  ['cub::DeviceReduce::Sum(room, bytes, a, c, 4)', '8 0 0 0'],
  ['cub::DeviceReduce::Min(room, bytes, a, c, 4); cub::DeviceReduce::Max(room, bytes, a, c + 1, 4)', '-1 4 0 0'],
  ['cub::DeviceReduce::Sum(0, bytes, a, c, 4); c[1] = bytes > 0', '0 1 0 0'],
  ['cub::DeviceScan::InclusiveSum(room, bytes, a, c, 4)', '3 2 6 8'],
  ['cub::DeviceScan::ExclusiveSum(room, bytes, a, c, 4)', '0 3 2 6'],
  ['cub::DeviceRadixSort::SortKeys(room, bytes, a, c, 4)', '-1 2 3 4'],
  ['cub::DeviceRadixSort::SortPairs(room, bytes, a, c + 4, b, c, 4)', '20 40 10 30'],
  ['in_block<<<1, 96>>>(c)', '4560 1520 4465 4560'],
])('CUB: %s', async (calls, output) => {
  const { answer, message, hazards } = await runCuda(`__global__ void in_block(float *c) {
      __shared__ cub::BlockReduce<int, 96>::TempStorage block; __shared__ cub::WarpReduce<int>::TempStorage warps[3];
      __shared__ cub::BlockScan<int, 96>::TempStorage scan;
      int i = threadIdx.x, before, total, sum = cub::BlockReduce<int, 96>(block).Sum(i);
      int own = cub::WarpReduce<int>(warps[i / 32]).Sum(i);
      cub::BlockScan<int, 96>(scan).ExclusiveSum(i, before, total);
      if (i == 0) c[0] = sum;
      if (i == 32) c[1] = own;
      if (i == 95) c[2] = before, c[3] = total;
    }
    int main() {
      ${managed('a', [3, -1, 4, 2])} ${managed('b', [10, 20, 30, 40])} ${managed('c', Array(8).fill(0))}
      void *room; size_t bytes = 0; cudaMalloc(&room, 256);
      ${calls}; cudaDeviceSynchronize(); printf("%g %g %g %g", c[0], c[1], c[2], c[3]); }`);
  expect([answer?.output ?? message, hazards]).toEqual([output, []]);
});

test("cuRAND's numbers are spread as they should be, and the verdict says that they are not NVIDIA's", async () => {
  const { answer, check } = await runCuda(`__global__ void draw(float *x) {
      curandState state; curand_init(1234, threadIdx.x, 0, &state);
      for (int i = 0; i < 16; i++) x[16 * threadIdx.x + i] = curand_uniform(&state);
    }
    int main() {
      float *x; cudaMallocManaged(&x, 8192 * 4); draw<<<1, 256>>>(x);
      curandGenerator_t g; curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT); curandGenerateNormal(g, x + 4096, 4096, 3, 2);
      cudaDeviceSynchronize();
      for (float *p : {x, x + 4096})
        printf("%f %f ", std::accumulate(p, p + 4096, 0.0) / 4096, std::inner_product(p, p + 4096, p, 0.0) / 4096);
    }`);
  const moments = answer.output.trim().split(' ').map(Number);
  expect([1 / 2, 1 / 3, 3, 13].map((wanted, at) => moments[at] / wanted)).toEqual(Array(4).fill(expect.closeTo(1, 1)));
  expect(check.why).toContain('not the ones that cuRAND gives');
});

test('a captured graph does its work at each launch, and not at the capture', async () => {
  const { answer } = await runCuda(`__global__ void step(int *x, int by) { *x = 10 * *x + by; }
    int main() {
      int *x, by = 1; cudaMallocManaged(&x, 4); *x = 0;
      cudaStream_t stream; cudaStreamCreate(&stream); cudaGraph_t graph; cudaGraphExec_t ready;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      for (; by < 3; by++) step<<<1, 1, 0, stream>>>(x, by);
      cudaStreamEndCapture(stream, &graph); cudaGraphInstantiate(&ready, graph, 0);
      for (int i = 0; i < 2; i++) cudaGraphLaunch(ready, stream);
      cudaStreamSynchronize(stream); printf("%d", *x);
    }`);
  expect(answer.output).toBe('1212');
});

// The texture is [1 2 4; 8 16 32]. The expected values follow from the definitions in CUDA's programming guide.
test.each([
  ['', 'i - 1.5f, 1', '8 8 8 16 32 32'],
  ['how.addressMode[0] = cudaAddressModeBorder', 'i - 1.5f, 0', '0 0 1 2 4 0'],
  ['how.normalizedCoords = 1', '(i - 1.5f) / 3, 1.25f', '2 4 1 2 4 1'],
  ['how.normalizedCoords = 1; how.addressMode[0] = cudaAddressModeMirror', '(i - 1.5f) / 3, 0', '2 1 1 2 4 4'],
  ['how.filterMode = cudaFilterModeLinear', 'i / 2.0f, 1', '4.5 4.5 6.75 9 13.5 18'],
])('a texture is read: %s', async (settings, where, output) => {
  const { answer, hazards } = await runCuda(`__global__ void look(cudaTextureObject_t t) {
      for (int i = 0; i < 6; i++) printf("%g ", tex2D<float>(t, ${where}));
    }
    int main() {
      float texels[] = {1, 2, 4, 8, 16, 32}; cudaArray_t array; cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
      cudaMallocArray(&array, &format, 3, 2); cudaMemcpy2DToArray(array, 0, 0, texels, 12, 12, 2, cudaMemcpyHostToDevice);
      cudaResourceDesc what = {}; what.res.array.array = array; cudaTextureDesc how = {}; ${settings};
      cudaTextureObject_t t = 0; cudaCreateTextureObject(&t, &what, &how, NULL); look<<<1, 1>>>(t); cudaFreeArray(array);
    }`);
  expect([answer.output.trim(), hazards]).toEqual([output, []]);
});

test('a bfloat16 is rounded to the even neighbour', async () => {
  const { answer } = await runCuda(`#include <cuda_bf16.h>
    int main() { for (float x : {257.0f, 259.0f, 259.5f}) printf("%g ", __bfloat162float(__float2bfloat16(x))); }`);
  expect(answer.output).toBe('256 260 260 ');
});

test('each source file of a program keeps its own names and macros', async () => {
  const source = (value, rest) =>
    `#include "both.h"\n#ifndef OWN\n#define OWN ${value}\n#endif\nstatic int own() { return OWN; }\n${rest}`;
  const headers = {
    'both.h': 'extern int calls; int other(); inline int twice(int x) { return 2 * x; }',
    'other.cpp': source(2, 'int calls = 5; int other() { calls++; return own(); }'),
  };
  const main = source(1, 'int main() { printf("%d %d", own(), twice(other())); printf(" %d", calls); }');
  expect((await runCuda(main, {}, { params: { headers } })).answer.output).toBe('1 4 6');
});

test('a program reads the files that it is given, whatever folder it names', async () => {
  const text = `int main() { FILE *f = fopen("../data/a.bin", "rb"); printf("%d %d", fgetc(f), !fopen("b.txt", "r")); }`;
  const attachments = { 'a.bin': { name: 'a.bin', text: '/w==', encoding: 'base64' } };
  const { answer, notes } = await runCuda(text, {}, { attachments });
  expect([answer.output, notes]).toEqual(['255 1', [expect.stringContaining('cannot open "b.txt"')]]);
});
