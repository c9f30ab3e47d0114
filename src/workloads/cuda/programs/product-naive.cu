// A matrix product. Each thread reads a whole row and a whole column from global memory.
// Should print: The kernel took {*} ms.
// Should print: 0 of 65536 elements are wrong.
#include <cstdio>
#include <cstdlib>

#define TILE 16

__global__ void multiply(const float *a, const float *b, float *c, int n) {
  int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

int main() {
  const int n = 256;
  float *a, *b, *c;
  cudaMallocManaged(&a, n * n * sizeof(float));
  cudaMallocManaged(&b, n * n * sizeof(float));
  cudaMallocManaged(&c, n * n * sizeof(float));
  for (int i = 0; i < n * n; i++) {
    a[i] = rand() % 10;
    b[i] = rand() % 10;
  }

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  multiply<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms;
  cudaEventElapsedTime(&ms, start, stop);
  printf("The kernel took %.3f ms.\n", ms);

  int wrong = 0;
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
      wrong += c[row * n + column] != sum;
    }
  }
  printf("%d of %d elements are wrong.\n", wrong, n * n);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
}
