// Counts values into 16 bins. Each block counts in shared memory, and adds its bins to the global ones once.
// Should print: The bins add up to 65536.
#include <cstdio>
#include <cstdlib>

__global__ void histogram(const int *values, int *bins, int n) {
  __shared__ int own[16];
  if (threadIdx.x < 16) own[threadIdx.x] = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&own[values[i]], 1);
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

int main() {
  const int n = 1 << 16;
  int *values, *bins;
  cudaMallocManaged(&values, n * sizeof(int));
  cudaMallocManaged(&bins, 16 * sizeof(int));
  for (int i = 0; i < n; i++) values[i] = rand() % 16;
  cudaMemset(bins, 0, 16 * sizeof(int));
  histogram<<<n / 256, 256>>>(values, bins, n);
  cudaDeviceSynchronize();
  int total = 0;
  for (int bin = 0; bin < 16; bin++) total += bins[bin];
  printf("The bins add up to %d.\n", total);
  cudaFree(values);
  cudaFree(bins);
}
