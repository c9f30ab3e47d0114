// Counts values into 16 bins. Every thread adds to the bins in global memory.
// Should print: The bins add up to 65536.
#include <cstdio>
#include <cstdlib>

__global__ void histogram(const int *values, int *bins, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[values[i]], 1);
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
