// Seeded random CUDA programs. Each prints checksums, and has no undefined behaviour that nvcc would make use of.

const TYPES = ['int', 'unsigned', 'long long', 'unsigned long long', 'short', 'unsigned char', 'bool', 'signed char'];
const NAMES = ['a', 'b', 'c', 'd', 'e'];

function generator(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (n: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 8) / 2 ** 24) * n);
  };
  const pick = <T>(items: T[]) => items[below(items.length)];
  return { below, pick, any: (choices: (() => string)[]) => pick(choices)() };
}

/** One function of integers, pointers and jumps, which the host and a kernel both run. */
function arithmetic(seed: number, name: string): string {
  const { below, pick, any } = generator(seed);
  let counters = 0;
  const place = (): string =>
    any([
      () => pick(NAMES),
      () => pick(NAMES),
      () => `own[${pick(NAMES)} & 3]`,
      () => '*at',
      () => `pair.${pick(['x', 'y'])}`,
    ]);
  // Signed overflow is undefined, so sums and products are made without a sign.
  const wrapping = (depth: number) => `(${pick(['unsigned', 'unsigned long long'])})${value(depth)}`;
  function value(depth: number): string {
    if (depth-- <= 0)
      return any([
        place,
        place,
        () => `${below(100)}${pick(['', 'u', 'LL'])}`,
        () => pick(['0x80000001u', '(-7)', '0xfedcba987654321ULL']),
      ]);
    return `(${any([
      () => `${wrapping(depth)} ${pick(['+', '-', '*'])} ${wrapping(depth)}`,
      () => `(unsigned long long)${value(depth)} * ${value(depth)}`,
      () => `${value(depth)} ${pick(['&', '|', '^', '<', '>=', '==', '&&', '||'])} ${value(depth)}`,
      () => `${value(depth)} ${pick(['/', '%'])} ((${value(depth)} & ${pick(['0xff', '0xffffffffffLL'])}) + 2)`,
      () => `${value(depth)} >> (${value(depth)} & 31)`,
      () => `(unsigned long long)${value(depth)} ${pick(['<<', '>>'])} (${value(depth)} & 63)`,
      () => `${value(depth)} ? ${value(depth)} : ${value(depth)}`,
      () => `(${pick(TYPES)})${value(depth)}`,
      () => `${pick(['~', '!'])}${value(depth)}`,
      () => `(int)((float)(${value(depth)} & 0xfff) * -0.25f)`,
      () => `mix(${value(depth)}, ${value(depth)})`,
    ])})`;
  }
  const block = (depth: number, inLoop: boolean) =>
    `{\n${Array.from({ length: 1 + below(3) }, () => statement(depth, inLoop)).join('\n')}\n}`;
  function statement(depth: number, inLoop: boolean): string {
    const simple = [
      () => `${place()} ${pick(['=', '^=', '|='])} ${value(3)};`,
      () => `hash = hash * 31 + ${value(3)};`,
      () => `at = ${value(1)} ? &own[${below(4)}] : &pair.y;`,
      () => `if (${value(1)} % 5 == 1) ${inLoop ? pick(['break;', 'continue;', 'return hash;']) : 'hash++;'}`,
    ];
    if (depth-- <= 0) return any(simple);
    const counter = `i${counters++}`;
    return any([
      ...simple.slice(0, 2),
      () => `if (${value(2)}) ${block(depth, inLoop)} else ${block(depth, inLoop)}`,
      () => `for (int ${counter} = ${value(1)} & 3; ${counter}-- > 0;) ${block(depth, true)}`,
      () => `{ int ${counter} = 0; do ${block(depth, true)} while (++${counter} < 3 && ${value(1)}); }`,
      () =>
        `switch (${value(1)} & 3) { case 0: ${block(depth, inLoop)} default: ${block(depth, inLoop)} break; case 2: ${block(depth, inLoop)} }`,
    ]);
  }
  return `__host__ __device__ unsigned long long ${name}(unsigned t) {
${NAMES.map((each) => `${pick(TYPES)} ${each} = t * ${below(2 ** 24) * 251}u + ${below(9)};`).join('\n')}
int own[4] = {(int)t, -1, 5}, *at = own;
struct { short x; int y; } pair = {-3, 9};
unsigned long long hash = 0;
${Array.from({ length: 6 }, () => statement(2, false)).join('\n')}
return hash + ${NAMES.join(' + (unsigned long long)')} + own[0] + own[3] + pair.x + pair.y;
}
__global__ void run_${name}(unsigned long long *out) { out[threadIdx.x] = ${name}(threadIdx.x); }`;
}

/** A kernel in which whole warps take different paths around shuffles, and whole blocks around barriers. */
function cooperation(seed: number, name: string): string {
  const { below, pick, any } = generator(seed);
  let counters = 0;
  const block = (depth: number, together: string, inLoop: boolean) =>
    `{\n${Array.from({ length: 1 + below(3) }, () => statement(depth, together, inLoop)).join('\n')}\n}`;
  function statement(depth: number, together: string, inLoop: boolean): string {
    const same = (who: string) =>
      who === 'warp' ? pick(['(t / 32)', '__shfl_sync(~0u, v, 3)']) : pick(['n', 'limit[0]', 'fixed']);
    const simple = [
      () => `v = v * 3 + ${below(50)};`,
      () => `if (v % 3 == 0) v += t; else for (int k = 0; k < t % 4; k++) v ^= v >> 2;`,
      () => `v += __shfl_${pick(['xor', 'down', 'up'])}_sync(~0u, v, ${1 + below(7)}, ${pick([8, 32])});`,
      () => `v ^= __ballot_sync(~0u, v & ${1 << below(4)});`,
      () => `v = turn(v, ${same(together)} % 3);`,
      () =>
        together === 'block'
          ? `tile[t] = v; __syncthreads(); v += tile[(t + ${below(64)}) % 64]; __syncthreads();`
          : 'v++;',
      () => (inLoop ? `if ((${same(together)} + ${below(3)}) % 3 == 0) ${pick(['break', 'continue'])};` : 'v--;'),
    ];
    if (depth-- <= 0) return any(simple);
    const [counter, inner] = [`i${counters++}`, pick([together, 'warp'])];
    return any([
      ...simple.slice(2, 6),
      () =>
        `if ((${same(inner)} + ${below(2)}) % 2) ${block(depth, inner, inLoop && inner === together)} else ${block(depth, inner, false)}`,
      () => `for (int ${counter} = ${same(inner)} % 3; ${counter} < 3; ${counter}++) ${block(depth, inner, true)}`,
      () => `{ int ${counter} = 0; do ${block(depth, inner, true)} while (++${counter} < ${same(inner)} % 4); }`,
    ]);
  }
  return `__global__ void run_${name}(unsigned long long *out, unsigned n) {
__shared__ unsigned tile[64], limit[1];
unsigned t = threadIdx.x, v = t * 2654435761u, fixed = blockDim.x + ${below(5)};
if (t >= 64) return;
if (t == 0) limit[0] = ${below(9)};
__syncthreads();
${Array.from({ length: 5 }, () => statement(3, 'block', false)).join('\n')}
out[t] = v;
}`;
}

/** A program with two kernels for each seed. It prints a line for each, and exits with 1 if host and kernel disagree. */
export function randomCuda(seeds: number[]): string {
  return `#include <cstdio>
__host__ __device__ unsigned mix(unsigned x, long long y) { return x * 33 ^ y >> 3; }
__device__ unsigned turn(unsigned v, unsigned times) {
  for (unsigned k = 0; k < 4; k++) {
    if (k == times) return v + 1;
    v += __shfl_xor_sync(~0u, v, 1 << k);
  }
  return v;
}
${seeds.map((seed) => `${arithmetic(seed, `arithmetic${seed}`)}\n${cooperation(seed, `cooperation${seed}`)}`).join('\n')}
unsigned long long *out;
void show(const char *name) {
  cudaDeviceSynchronize();
  unsigned long long sum = 0;
  for (int t = 0; t < 64; t++) sum = sum * 1000003 + out[t];
  printf("%s %llx\\n", name, sum);
}
int main() {
  int differences = 0;
  cudaMallocManaged(&out, 64 * sizeof *out);
${seeds
  .map(
    (seed) => `  run_arithmetic${seed}<<<1, 64>>>(out);
  show("arithmetic ${seed}");
  for (int t = 0; t < 64; t++) differences += out[t] != arithmetic${seed}(t);
  run_cooperation${seed}<<<1, 96>>>(out, ${seed % 7});
  show("cooperation ${seed}");`,
  )
  .join('\n')}
  cudaFree(out);
  return differences != 0;
}
`;
}
