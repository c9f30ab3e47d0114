// Each block reverses its stretch of an array through shared memory. One line is missing.
// On many GPUs the program still prints the right numbers most of the time.
// Should print: The first block starts with 255, 254, 253.
#include <cstdio>

const int THREADS = 256;

__global__ void reverse(int *values) {
  __shared__ int copy[THREADS];
  int i = blockIdx.x * THREADS + threadIdx.x;
  copy[threadIdx.x] = values[i];
  values[i] = copy[THREADS - 1 - threadIdx.x];
}

int main() {
  const int n = 4 * THREADS;
  int *values;
  cudaMallocManaged(&values, n * sizeof(int));
  for (int i = 0; i < n; i++) values[i] = i;
  reverse<<<n / THREADS, THREADS>>>(values);
  cudaDeviceSynchronize();
  printf("The first block starts with %d, %d, %d.\n", values[0], values[1], values[2]);
  cudaFree(values);
}
