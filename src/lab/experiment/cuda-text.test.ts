import { expect, test } from 'vitest';
import { cudaStubOf } from './cuda-text';

test('a starter keeps the host code, and has nothing of the comments or of the functions for the GPU', () => {
  const solution = `// The trick is to double.
__device__ int table[2] = {1, 2};
__device__ int twice(int x) { return 2 * x; /* } */ }
__global__ void k(int *out) {
  if (*out) { printf("}"); }
}
int main() { puts("// kept"); }`;
  expect(cudaStubOf(solution)).toBe(`__device__ int table[2] = {1, 2};
__device__ int twice(int x) {
  // Your code here.
}
__global__ void k(int *out) {
  // Your code here.
}
int main() { puts("// kept"); }
`);
  expect(cudaStubOf('__global__ void k() { secret();')).toBe('// Your code here.\n');
});
