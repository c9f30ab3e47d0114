// Two blocks of four threads each say where they are.
#include <cstdio>

__global__ void hello() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  printf("Thread %d of block %d is number %d.\n", threadIdx.x, blockIdx.x, i);
}

int main() {
  hello<<<2, 4>>>();
  // A launch only queues the kernel. What it prints appears once the host waits for it.
  cudaDeviceSynchronize();
}
