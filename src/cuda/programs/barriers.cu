// Barriers that not every thread reaches by the same path, and warps that talk.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void early_return(int *out, int n) {
  __shared__ int tile[64];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  tile[threadIdx.x] = i;
  for (int step = 1; step < 8; step *= 2) {
    __syncthreads();
    int left = threadIdx.x >= step ? tile[threadIdx.x - step] : 0;
    __syncthreads();
    tile[threadIdx.x] += left;
  }
  out[i] = tile[threadIdx.x];
}

__global__ void until_settled(int *out) {
  extern __shared__ int cells[];
  __shared__ bool changed;
  int t = threadIdx.x, rounds = 0;
  cells[t] = t == 40 ? 0 : 1000;
  do {
    __syncthreads();
    if (t == 0) changed = false;
    int best = min(t ? cells[t - 1] : 1000, t < 63 ? cells[t + 1] : 1000) + 1;
    int moves = __syncthreads_or(best < cells[t]);
    if (best < cells[t]) cells[t] = best;
    if (t == 0) changed = moves;
    __syncthreads();
    if (++rounds == 30) break;
  } while (changed);
  out[t] = cells[t] + rounds * __syncthreads_count(t % 3 == 0);
}

template <typename T> __device__ T warp_sum(T value) {
  for (int offset = warpSize / 2; offset; offset >>= 1) value += __shfl_down_sync(~0u, value, offset);
  return value;
}

__device__ float block_sum(float value) {
  __shared__ float partial[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  value = warp_sum(value);
  if (lane == 0) partial[warp] = value;
  __syncthreads();
  if (warp != 0) return -1;
  return warp_sum(lane < blockDim.x / 32 ? partial[lane] : 0.0f);
}

__global__ void sums(int *out) {
  float total = block_sum(threadIdx.x);
  long long wide = warp_sum((long long)threadIdx.x << 33);
  out[threadIdx.x] = threadIdx.x % 32 ? 0 : total + (wide >> 33);
}

__global__ void votes(int *out) {
  int t = threadIdx.x, value = t;
  // The two warps loop a different number of times.
  for (int turn = 0; turn <= t / 32 * 2; turn++) value += __shfl_xor_sync(~0u, value, 1 << turn) + __shfl_up_sync(~0u, t, 3, 8);
  unsigned odd = __ballot_sync(~0u, t % 2);
  if (t % 2) value += __shfl_sync(odd, t, 5);
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  out[t] = value + __popc(odd) + 100 * __any_sync(~0u, t == 40) + 1000 * __all_sync(~0u, t < 40) + tile.shfl(t, 2) * tile.thread_rank();
}

__global__ void last_warp(int *out) {
  __shared__ int partial[64];
  unsigned t = threadIdx.x;
  partial[t] = t * t;
  __syncthreads();
  if (t < 32) {
    volatile int *shared = partial;
    for (int step = 32; step; step /= 2) shared[t] += shared[t + step];
  }
  out[t] = t ? 0 : partial[0];
}

__global__ void through_global(int *out) {
  out[threadIdx.x] = threadIdx.x;
  __syncthreads();
  int other = out[63 - threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = other;
}

int *out;
void show(const char *name, int n) {
  cudaDeviceSynchronize();
  unsigned hash = 0;
  for (int i = 0; i < n; i++) hash = hash * 31 + out[i];
  printf("%s: %d %d %u\n", name, out[0], out[n - 1], hash);
}

int main() {
  cudaMallocManaged(&out, 128 * sizeof(int));
  early_return<<<2, 64>>>(out, 100);
  show("early return", 100);
  until_settled<<<1, 64, 64 * sizeof(int)>>>(out);
  show("until settled", 64);
  sums<<<1, 128>>>(out);
  show("sums", 128);
  votes<<<1, 64>>>(out);
  show("votes", 64);
  last_warp<<<1, 64>>>(out);
  show("last warp", 64);
  through_global<<<1, 64>>>(out);
  show("through global", 64);
  cudaFree(out);
}
