// Adds two vectors, with one thread for each element. Paste any .cu file over this one.
// Should print: 0 of {*} sums are wrong.
#include <cstdio>
#include <vector>

__global__ void add(const float *a, const float *b, float *sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

int main() {
  const int n = 100000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> a(n), b(n), sum(n);
  for (int i = 0; i < n; i++) {
    a[i] = i;
    b[i] = 2 * i;
  }

  float *d_a, *d_b, *d_sum;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_sum, bytes);
  cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);

  const int threads = 256;
  add<<<(n + threads - 1) / threads, threads>>>(d_a, d_b, d_sum, n);
  cudaMemcpy(sum.data(), d_sum, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_sum);

  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += sum[i] != a[i] + b[i];
  printf("%d of %d sums are wrong.\n", wrong, n);
  return wrong ? 1 : 0;
}
