// The error codes that CUDA's runtime gives for misuse.
#include <cstdio>

#define SHOW(call) { cudaError_t error = call; printf("%s: %d %s, %s\n", #call, error, cudaGetErrorName(error), cudaGetErrorString(error)); }

__global__ void nothing() {}
__global__ void fill(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = blockIdx.x; }
__device__ int symbol;

int main() {
  int host[8] = {}, *device, *large;
  SHOW(cudaMalloc(&device, 4 * sizeof(int)));
  SHOW(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(host, host + 1, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(device, host, 4, cudaMemcpyDefault));
  SHOW(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(device, 0, 1000));
  SHOW(cudaMemset(host, 0, 4));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaMemcpyToSymbol(symbol, host, 8));
  SHOW(cudaFree(host));
  SHOW(cudaFree(device + 1));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaMalloc(&large, 1ull << 40));
  SHOW(cudaSetDevice(9));
  cudaGetLastError();
  nothing<<<1, 2048>>>();
  SHOW(cudaGetLastError());
  nothing<<<0, 32>>>();
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  nothing<<<dim3(1, 70000), 32>>>();
  SHOW(cudaGetLastError());
  nothing<<<1, 32, 60000>>>();
  SHOW(cudaGetLastError());
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  float ms;
  SHOW(cudaEventElapsedTime(&ms, start, stop));

  // More blocks, and larger ones, than WebGPU takes in one dispatch.
  cudaMalloc(&large, 70000 * sizeof(int));
  fill<<<70000, 1>>>(large);
  fill<<<3, 1000>>>(large);
  cudaMemcpy(host, large + 2998, 16, cudaMemcpyDeviceToHost);
  cudaMemcpy(host + 4, large + 69999, 4, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[1], host[2], host[4]);
  cudaFree(large);
}
