// Half-precision numbers, type traits, cooperative groups, and code that is never called.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
#include <cstdio>
#include <type_traits>
#include <typeinfo>
namespace cg = cooperative_groups;

template <class... Args> void never_used(Args... args) {}
void never_called() { cudaGraph_t graph; cudaGraphCreate(&graph, 0); }

struct Goodbye { ~Goodbye() { puts("goodbye"); } } goodbye;

template <class T> __global__ void scale(T *values, T by) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  size_t i = cg::this_grid().thread_rank();
  if constexpr (std::is_same_v<T, half>) values[i] = __hadd(values[i] * by, __float2half(1e-7f));
  else values[i] = cg::reduce(tile, values[i], cg::plus<T>()) * by;
}

__global__ void pairs(half2 *values) { values[threadIdx.x] = __hfma2(values[threadIdx.x], __float2half2_rn(0.5f), __floats2half2_rn(1, -1)); }

int main() {
  half *halves;
  int *whole;
  cudaMallocManaged(&halves, 8 * sizeof(half));
  cudaMallocManaged(&whole, 16 * sizeof(int));
  const float samples[] = {0, 1e-6f, 0.1f, -2.5f, 1000.3f, 2049, 30000, 65504};
  for (int i = 0; i < 8; i++) halves[i] = __float2half(samples[i]);
  for (int i = 0; i < 16; i++) whole[i] = i;
  scale<<<2, 4>>>(halves, __float2half(1.7f));
  scale<<<1, 16>>>(whole, 3);
  pairs<<<1, 2>>>((half2 *)halves + 1);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; i++) printf("%g ", __half2float(halves[i]));
  printf("%d %d %d\n", whole[0], whole[15], typeid(whole[0]) == typeid(int));
  cudaFree(halves);
  cudaFree(whole);
}
