// Atomics, with and without their results.
#include <cstdio>

struct Totals { float sum, largest; int low, high; unsigned ring, down, bits; unsigned long long wide; };

__device__ void atomic_max(float *address, float value) {
  int old = __float_as_int(0.0f), assumed;
  do {
    assumed = old;
    old = atomicCAS((int *)address, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
  } while (assumed != old);
}

__global__ void gather(Totals *totals) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&totals->sum, 0.25f * i);
  atomic_max(&totals->largest, i % 77 * 1.5f);
  atomicMin(&totals->low, 50 - i);
  atomicMax(&totals->high, -i - 3);
  atomicInc(&totals->ring, 6);
  atomicDec(&totals->down, 10);
  atomicXor(&totals->bits, i * 2654435761u);
  atomicAdd(&totals->wide, 0x7fffffffull * i);
}

__global__ void histogram(const unsigned char *data, int n, unsigned *bins) {
  __shared__ unsigned own[16];
  if (threadIdx.x < 16) own[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) atomicAdd(own + data[i] / 16, 1);
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void tickets(float *counter, int *seen) { seen[(int)atomicAdd(counter, 1.0f)] = 1; }

int main() {
  Totals *totals;
  cudaMallocManaged(&totals, sizeof(Totals));
  *totals = {0, 0, 0, -1000};
  gather<<<3, 64>>>(totals);
  cudaDeviceSynchronize();
  printf("%g %g %d %d %u %u %x %llu\n", totals->sum, totals->largest, totals->low, totals->high, totals->ring, totals->down, totals->bits, totals->wide);

  unsigned char *data;
  unsigned *bins;
  cudaMallocManaged(&data, 1001);
  cudaMallocManaged(&bins, 64 * sizeof(unsigned));
  cudaMemset(bins, 0, 64 * sizeof(unsigned));
  for (int i = 0; i < 1001; i++) data[i] = rand();
  histogram<<<2, 96>>>(data, 1001, bins);
  totals->sum = 0;
  tickets<<<1, 40>>>(&totals->sum, (int *)bins + 16);
  cudaDeviceSynchronize();
  for (int i = 0; i < 64; i++) printf("%u ", bins[i]);
  printf("\n");
  cudaDeviceReset();
}
