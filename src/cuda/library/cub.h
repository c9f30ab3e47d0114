// The parts of CUB that courses compare their kernels with. Those for a whole array stand on Thrust.

namespace cub {
struct Sum {
  template <class T>
  T operator()(T a, T b) const {
    return a + b;
  }
};
struct Max {
  template <class T>
  T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};
struct Min {
  template <class T>
  T operator()(T a, T b) const {
    return b < a ? b : a;
  }
};

// A call with no room for its work only asks how much room it needs.
#define __WHOLE_ARRAY(...) \
  { \
    __remark("Lockstep has a plain version of CUB, which does much on the host. Its times say nothing about CUB."); \
    if (room) { \
      __VA_ARGS__; \
    } else \
      bytes = 256; \
    return cudaSuccess; \
  }
#define __ITEMS thrust::__on_device(items), thrust::__on_device(items) + count
struct DeviceReduce {
  template <class It, class T, class F, class V>
  static cudaError_t Reduce(void* room, size_t& bytes, It items, T* result, long count, F combine, V start,
                            cudaStream_t stream = 0)
      __WHOLE_ARRAY(*thrust::device_ptr<T>(result) = thrust::reduce(__ITEMS, start, combine))
  template <class It, class T>
  static cudaError_t Sum(void* room, size_t& bytes, It items, T* result, long count, cudaStream_t stream = 0) {
    return Reduce(room, bytes, items, result, count, thrust::plus<T>(), T());
  }
  template <class It, class T>
  static cudaError_t Max(void* room, size_t& bytes, It items, T* result, long count, cudaStream_t stream = 0) {
    return Reduce(room, bytes, items, result, count, thrust::maximum<T>(), std::numeric_limits<T>::lowest());
  }
  template <class It, class T>
  static cudaError_t Min(void* room, size_t& bytes, It items, T* result, long count, cudaStream_t stream = 0) {
    return Reduce(room, bytes, items, result, count, thrust::minimum<T>(), std::numeric_limits<T>::max());
  }
};
struct DeviceScan {
  template <class It, class T>
  static cudaError_t InclusiveSum(void* room, size_t& bytes, It items, T* sums, long count, cudaStream_t stream = 0)
      __WHOLE_ARRAY(thrust::inclusive_scan(__ITEMS, thrust::device_ptr<T>(sums)))
  template <class It, class T>
  static cudaError_t ExclusiveSum(void* room, size_t& bytes, It items, T* sums, long count, cudaStream_t stream = 0)
      __WHOLE_ARRAY(thrust::exclusive_scan(__ITEMS, thrust::device_ptr<T>(sums)))
};
struct DeviceRadixSort {
  template <class T>
  static cudaError_t SortKeys(void* room, size_t& bytes, const T* items, T* keys, long count)
      __WHOLE_ARRAY(thrust::device_ptr<T> first(keys); thrust::sort(first, thrust::copy(__ITEMS, first)))
  template <class T, class V>
  static cudaError_t SortPairs(void* room, size_t& bytes, const T* items, T* keys, const V* given, V* values, long count)
      __WHOLE_ARRAY(thrust::copy(thrust::device, given, given + count, values); thrust::device_ptr<T> first(keys);
                    thrust::sort_by_key(first, thrust::copy(__ITEMS, first), thrust::device_ptr<V>(values)))
};
#undef __ITEMS

// As in CUB, only the first thread of a warp or a block has the result of a reduction.
template <class T, int Lanes = 32>
struct WarpReduce {
  struct TempStorage {
    int unused;
  };
  __device__ WarpReduce(TempStorage&) {}
  template <class F>
  __device__ T Reduce(T value, F combine) {
    for (int step = 1; step < Lanes; step *= 2) value = combine(value, __shfl_down_sync(~0u, value, step, Lanes));
    return value;
  }
  __device__ T Sum(T value) { return Reduce(value, cub::Sum()); }
};
template <class T, int Threads>
struct BlockReduce {
  struct TempStorage {
    T items[Threads];
  };
  T* items;
  __device__ BlockReduce(TempStorage& room) : items(room.items) {}
  template <class F>
  __device__ T Reduce(T value, F combine, int count = Threads) {
    int thread = __thread_in_block();
    for (int step = 1; step < Threads; step *= 2) {
      if (thread % (2 * step) == step) items[thread] = value;
      __syncthreads();
      if (thread % (2 * step) == 0 && thread + step < min(count, Threads)) value = combine(value, items[thread + step]);
    }
    return value;
  }
  __device__ T Sum(T value, int count = Threads) { return Reduce(value, cub::Sum(), count); }
};
template <class T, int Threads>
struct BlockScan {
  struct TempStorage {
    T items[Threads];
  };
  T* items;
  __device__ BlockScan(TempStorage& room) : items(room.items) {}
  __device__ void InclusiveSum(T value, T& sum) {
    int thread = __thread_in_block();
    items[thread] = value;
    __syncthreads();
    for (int step = 1; step < Threads; step *= 2) {
      if (thread >= step) value = items[thread - step] + value;
      __syncthreads();
      items[thread] = value;
      __syncthreads();
    }
    sum = value;
  }
  __device__ void ExclusiveSum(T value, T& sum) {
    InclusiveSum(value, sum);
    sum = __thread_in_block() ? items[__thread_in_block() - 1] : T();
  }
  __device__ void InclusiveSum(T value, T& sum, T& total) {
    InclusiveSum(value, sum);
    total = items[Threads - 1];
  }
  __device__ void ExclusiveSum(T value, T& sum, T& total) {
    ExclusiveSum(value, sum);
    total = items[Threads - 1];
  }
};
}
