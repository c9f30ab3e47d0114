// A sum in three steps: each thread adds its share, each warp adds its threads, and one atomic adds each warp.
// Should print: The sum is 8355840, and should be 8355840.
#include <cstdio>
#include <vector>

__device__ int warp_sum(int value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(0xffffffff, value, distance);
  return value;
}

__global__ void sum(const int *values, int n, int *total) {
  int own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    own += values[i];
  own = warp_sum(own);
  if (threadIdx.x % 32 == 0) atomicAdd(total, own);
}

int main() {
  const int n = 1 << 16;
  std::vector<int> values(n);
  int expected = 0;
  for (int i = 0; i < n; i++) expected += values[i] = i % 256;

  int *d_values, *d_total, total;
  cudaMalloc(&d_values, n * sizeof(int));
  cudaMalloc(&d_total, sizeof(int));
  cudaMemcpy(d_values, values.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(d_total, 0, sizeof(int));
  sum<<<32, 256>>>(d_values, n, d_total);
  cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
  printf("The sum is %d, and should be %d.\n", total, expected);
  cudaFree(d_values);
  cudaFree(d_total);
}
