// CUDA's runtime, and what kernels can call.

#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
#define CUDART_CB
#define CUDART_INF_F INFINITY
#define CUDART_NAN_F NAN
#define CUDART_PI M_PI
#define CUDART_PI_F 3.141592654f

#define __VECTORS(name, T, align2, align4) \
  struct name##1 { T x; }; \
  struct __align__(align2) name##2 { T x, y; }; \
  struct name##3 { T x, y, z; }; \
  struct __align__(align4) name##4 { T x, y, z, w; }; \
  name##2 make_##name##2(T x, T y) { \
    name##2 made; \
    made.x = x; \
    made.y = y; \
    return made; \
  } \
  name##3 make_##name##3(T x, T y, T z) { \
    name##3 made; \
    made.x = x; \
    made.y = y; \
    made.z = z; \
    return made; \
  } \
  name##4 make_##name##4(T x, T y, T z, T w) { \
    name##4 made; \
    made.x = x; \
    made.y = y; \
    made.z = z; \
    made.w = w; \
    return made; \
  }
__VECTORS(float, float, 8, 16)
__VECTORS(double, double, 16, 16)
__VECTORS(int, int, 8, 16)
__VECTORS(uint, unsigned, 8, 16)
__VECTORS(char, char, 2, 4)
__VECTORS(uchar, unsigned char, 2, 4)
__VECTORS(short, short, 4, 8)
__VECTORS(ushort, unsigned short, 4, 8)

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  dim3(uint3 sides) : x(sides.x), y(sides.y), z(sides.z) {}
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
const int warpSize = 32;

__device__ void __syncthreads();
__device__ void __threadfence();
__device__ void __threadfence_system() { __threadfence(); }
// Within a block, only a barrier orders what threads do, here and to the race detector.
__device__ void __threadfence_block() {}
__device__ void __nanosleep(unsigned nanoseconds) {}
__device__ void __syncwarp(unsigned mask = ~0u);
__device__ int __syncthreads_count(bool holds);
__device__ int __syncthreads_or(bool holds) { return __syncthreads_count(holds) != 0; }
__device__ int __syncthreads_and(bool holds) { return __syncthreads_count(!holds) == 0; }

__device__ unsigned __thread_in_block();
template <class T>
__device__ T __warp_read(T value, unsigned lane);
__device__ unsigned __warp_ballot(bool holds);
template <class T>
__device__ T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  return __warp_read(value, (__thread_in_block() & 31 & -width) | (source & (width - 1)));
}
template <class T>
__device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  unsigned lane = __thread_in_block() & 31;
  return __warp_read(value, (lane & (width - 1)) + (delta & 31) < width ? lane + (delta & 31) : lane);
}
template <class T>
__device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  unsigned lane = __thread_in_block() & 31;
  return __warp_read(value, (lane & (width - 1)) >= (delta & 31) ? lane - (delta & 31) : lane);
}
template <class T>
__device__ T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32) {
  unsigned lane = __thread_in_block() & 31;
  return __warp_read(value, (lane ^ (bits & 31)) <= (lane | (width - 1)) ? lane ^ (bits & 31) : lane);
}
__device__ unsigned __ballot_sync(unsigned mask, bool holds) { return __warp_ballot(holds) & mask; }
__device__ int __any_sync(unsigned mask, bool holds) { return (__warp_ballot(holds) & mask) != 0; }
__device__ int __all_sync(unsigned mask, bool holds) { return (__warp_ballot(!holds) & mask) == 0; }
__device__ unsigned __activemask() { return __warp_ballot(true); }

#define __WARP_REDUCTION(name, T, combined) \
  __device__ T __reduce_##name##_sync(unsigned mask, T a) { \
    T own = a; \
    for (unsigned lane = 0, seen = 0; lane < 32; lane++) { \
      T b = __warp_read(own, lane); \
      if (mask >> lane & 1) a = seen++ ? combined : b; \
    } \
    return a; \
  }
__WARP_REDUCTION(add, int, a + b)
__WARP_REDUCTION(add, unsigned, a + b)
__WARP_REDUCTION(min, int, min(a, b))
__WARP_REDUCTION(min, unsigned, min(a, b))
__WARP_REDUCTION(max, int, max(a, b))
__WARP_REDUCTION(max, unsigned, max(a, b))
template <class T>
__device__ unsigned __match_any_sync(unsigned mask, T value) {
  unsigned same = 0;
  for (unsigned lane = 0; lane < 32; lane++) {
    T theirs = __warp_read(value, lane);
    same |= (unsigned)(theirs == value) << lane;
  }
  return same & mask;
}

#define __ATOMIC(name, T) \
  __device__ T name(T* address, T value); \
  __device__ T name##_block(T* address, T value); \
  __device__ T name##_system(T* address, T value);
#define __INTEGER_ATOMIC(name) \
  __ATOMIC(name, int) \
  __ATOMIC(name, unsigned) \
  __ATOMIC(name, unsigned long long)
__INTEGER_ATOMIC(atomicAdd)
__INTEGER_ATOMIC(atomicSub)
__INTEGER_ATOMIC(atomicExch)
__INTEGER_ATOMIC(atomicMin)
__INTEGER_ATOMIC(atomicMax)
__INTEGER_ATOMIC(atomicAnd)
__INTEGER_ATOMIC(atomicOr)
__INTEGER_ATOMIC(atomicXor)
__ATOMIC(atomicMin, long long)
__ATOMIC(atomicMax, long long)
__ATOMIC(atomicAdd, float)
__ATOMIC(atomicAdd, double)
__ATOMIC(atomicExch, float)
__ATOMIC(atomicInc, unsigned)
__ATOMIC(atomicDec, unsigned)
__device__ int atomicCAS(int* address, int expected, int value);
__device__ unsigned atomicCAS(unsigned* address, unsigned expected, unsigned value);
__device__ unsigned long long atomicCAS(unsigned long long* address, unsigned long long expected,
                                        unsigned long long value);

__pure__ __device__ float __sinf(float), __cosf(float), __tanf(float), __expf(float), __logf(float), __log2f(float);
__pure__ __device__ float __powf(float, float), __saturatef(float), __int_as_float(int);
__pure__ float __uint_as_float(unsigned);
__pure__ unsigned __float_as_uint(float);
__pure__ __device__ int __popc(unsigned), __clz(int), __ffs(int), __float_as_int(float);
__pure__ __device__ unsigned __brev(unsigned), __umulhi(unsigned, unsigned);
__pure__ __device__ long long __double_as_longlong(double);
__pure__ __device__ double __longlong_as_double(long long);
__device__ int __dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += (char)(a >> shift) * (char)(b >> shift);
  return sum;
}
__device__ float __fsub_rn(float a, float b) { return a - b; }
__device__ float __fdiv_rn(float a, float b) { return a / b; }
__device__ float __frsqrt_rn(float x) { return rsqrtf(x); }
__device__ float __log10f(float x) { return log10f(x); }
__device__ float __exp10f(float x) { return exp10f(x); }
__device__ float __uint2float_rn(unsigned x) { return x; }
__device__ unsigned __float2uint_rn(float x) { return rintf(x); }
__device__ int __popcll(unsigned long long x) { return __popc(x) + __popc(x >> 32); }
__device__ int __clzll(long long x) { return x >> 32 ? __clz(x >> 32) : 32 + __clz(x); }
__device__ int __ffsll(long long x) { return (int)x ? __ffs(x) : x ? 32 + __ffs(x >> 32) : 0; }
__device__ int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
__device__ unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__device__ float __fdividef(float a, float b) { return a / b; }
__device__ float __fadd_rn(float a, float b) { return a + b; }
__device__ float __fmul_rn(float a, float b) { return a * b; }
__device__ float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
__device__ float __frcp_rn(float x) { return 1 / x; }
__device__ float __fsqrt_rn(float x) { return sqrtf(x); }
__device__ float __int2float_rn(int x) { return x; }
__device__ int __float2int_rn(float x) { return rintf(x); }
__device__ int __float2int_rz(float x) { return x; }
__device__ int __float2int_rd(float x) { return floorf(x); }
__device__ int __float2int_ru(float x) { return ceilf(x); }
__device__ void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}
template <class T>
__device__ T __ldg(const T* address) {
  return *address;
}

namespace cooperative_groups {
struct thread_block {
  __device__ void sync() const { __syncthreads(); }
  __device__ unsigned thread_rank() const { return __thread_in_block(); }
  __device__ unsigned size() const { return blockDim.x * blockDim.y * blockDim.z; }
  __device__ unsigned num_threads() const { return size(); }
  __device__ dim3 group_index() const { return blockIdx; }
  __device__ dim3 thread_index() const { return threadIdx; }
  __device__ dim3 group_dim() const { return blockDim; }
};
template <unsigned Size>
struct thread_block_tile {
  static_assert(Size <= 32, "a tile can be at most a warp");
  __device__ void sync() const { __syncwarp(); }
  __device__ unsigned thread_rank() const { return __thread_in_block() % Size; }
  __device__ unsigned size() const { return Size; }
  __device__ unsigned num_threads() const { return Size; }
  __device__ unsigned meta_group_rank() const { return __thread_in_block() / Size; }
  __device__ unsigned meta_group_size() const { return (thread_block().size() + Size - 1) / Size; }
  __device__ unsigned ballot(bool holds) const {
    return __warp_ballot(holds) >> (__thread_in_block() & 31 & -Size) & ~0u >> (32 - Size);
  }
  __device__ bool any(bool holds) const { return ballot(holds); }
  __device__ bool all(bool holds) const { return !ballot(!holds); }
  template <class T>
  __device__ T shfl(T value, int source) const {
    return __shfl_sync(~0u, value, source, Size);
  }
  template <class T>
  __device__ T shfl_down(T value, unsigned delta) const {
    return __shfl_down_sync(~0u, value, delta, Size);
  }
  template <class T>
  __device__ T shfl_up(T value, unsigned delta) const {
    return __shfl_up_sync(~0u, value, delta, Size);
  }
  template <class T>
  __device__ T shfl_xor(T value, int bits) const {
    return __shfl_xor_sync(~0u, value, bits, Size);
  }
};
// A block, or a tile whose size is known only at run time.
struct thread_group {
  unsigned count;
  __device__ explicit thread_group(unsigned count) : count(count) {}
  __device__ thread_group(const thread_block& block) : count(block.size()) {}
  template <unsigned Size>
  __device__ thread_group(const thread_block_tile<Size>& tile) : count(Size) {}
  // Here a warp waits by a barrier of its whole block, so that serves both.
  __device__ void sync() const { __syncwarp(); }
  __device__ unsigned thread_rank() const { return __thread_in_block() % count; }
  __device__ unsigned size() const { return count; }
  __device__ unsigned num_threads() const { return count; }
};
__device__ thread_group tiled_partition(const thread_group& group, unsigned size) { return thread_group(size); }
struct grid_group {
  __device__ void sync() const { __refuse("a barrier across all blocks, which WebGPU lacks. End the kernel there, and launch another"); }
  __device__ size_t size() const { return (size_t)gridDim.x * gridDim.y * gridDim.z * thread_block().size(); }
  __device__ size_t thread_rank() const {
    return (blockIdx.x + gridDim.x * (blockIdx.y + (size_t)gridDim.y * blockIdx.z)) * thread_block().size() +
           __thread_in_block();
  }
};
template <class T>
struct plus {
  __device__ T operator()(T a, T b) const { return a + b; }
};
template <class T>
struct less {
  __device__ T operator()(T a, T b) const { return b < a ? b : a; }
};
template <class T>
struct greater {
  __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};
template <unsigned Size, class T, class F>
__device__ T reduce(const thread_block_tile<Size>& tile, T value, F combine) {
  for (int bits = Size / 2; bits; bits /= 2) value = combine(value, tile.shfl_xor(value, bits));
  return value;
}
__device__ grid_group this_grid() { return grid_group(); }
__device__ thread_block this_thread_block() { return thread_block(); }
template <unsigned Size>
__device__ thread_block_tile<Size> tiled_partition(const thread_block& block) {
  return thread_block_tile<Size>();
}
template <class Group>
__device__ void sync(const Group& group) {
  group.sync();
}
}

typedef enum cudaError {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInitializationError,
  cudaErrorInvalidConfiguration = 9,
  cudaErrorInvalidSymbol = 13,
  cudaErrorInvalidDevicePointer = 17,
  cudaErrorInvalidMemcpyDirection = 21,
  cudaErrorNoDevice = 100,
  cudaErrorInvalidDevice,
  cudaErrorInvalidResourceHandle = 400,
  cudaErrorNotReady = 600,
  cudaErrorIllegalAddress = 700,
  cudaErrorLaunchOutOfResources,
  cudaErrorLaunchTimeout,
  cudaErrorAssert = 710,
  cudaErrorMisalignedAddress = 716,
  cudaErrorLaunchFailure = 719,
  cudaErrorNotSupported = 801,
  cudaErrorUnknown = 999
} cudaError_t;
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited };
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};
const int cudaCpuDeviceId = -1;
const unsigned cudaHostAllocDefault = 0, cudaHostAllocPortable = 1, cudaHostAllocMapped = 2,
               cudaHostAllocWriteCombined = 4, cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1,
               cudaHostRegisterMapped = 2, cudaMemAttachGlobal = 1, cudaMemAttachHost = 2, cudaStreamDefault = 0,
               cudaStreamNonBlocking = 1, cudaEventDefault = 0, cudaEventBlockingSync = 1, cudaEventDisableTiming = 2,
               cudaDeviceScheduleAuto = 0, cudaDeviceScheduleBlockingSync = 4, cudaDeviceBlockingSync = 4,
               cudaDeviceMapHost = 8;
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
#define cudaStreamPerThread ((cudaStream_t)2)

void __launch(const void* kernel, dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream,
              const void* arguments);
cudaError_t cudaGetLastError(), cudaPeekAtLastError(), cudaDeviceSynchronize(), cudaDeviceReset(),
    cudaSetDevice(int device);
const char *cudaGetErrorString(cudaError_t error), *cudaGetErrorName(cudaError_t error);
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}
cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}
cudaError_t cudaDriverGetVersion(int* version) {
  *version = CUDA_VERSION;
  return cudaSuccess;
}
cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

// A template's instances are all one built-in function, which takes pointers of any type.
template <class T>
cudaError_t cudaMalloc(T** memory, size_t bytes);
template <class T>
cudaError_t cudaMallocManaged(T** memory, size_t bytes, unsigned flags = cudaMemAttachGlobal);
template <class T>
cudaError_t cudaMallocHost(T** memory, size_t bytes, unsigned flags = 0);
template <class T>
cudaError_t cudaHostAlloc(T** memory, size_t bytes, unsigned flags) {
  return cudaMallocHost(memory, bytes);
}
template <class T>
cudaError_t cudaMallocAsync(T** memory, size_t bytes, cudaStream_t stream) {
  return cudaMalloc(memory, bytes);
}
template <class T>
cudaError_t cudaMallocPitch(T** memory, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(memory, *pitch * height);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T** device, void* host, unsigned flags) {
  *device = (T*)host;
  return cudaSuccess;
}
cudaError_t cudaHostRegister(void* memory, size_t bytes, unsigned flags), cudaHostUnregister(void* memory);
cudaError_t cudaFree(void* memory), cudaFreeHost(void* memory), cudaMemGetInfo(size_t* free, size_t* total);
cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) { return cudaFree(memory); }
cudaError_t cudaMemcpy(void* target, const void* source, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* target, const void* source, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = 0);
cudaError_t cudaMemcpy2D(void* target, size_t target_pitch, const void* source, size_t source_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  if (target_pitch == width && source_pitch == width) return cudaMemcpy(target, source, width * height, kind);
  for (size_t row = 0; row < height; row++)
    if (cudaError_t error =
            cudaMemcpy((char*)target + row * target_pitch, (const char*)source + row * source_pitch, width, kind))
      return error;
  return cudaSuccess;
}
cudaError_t cudaMemset(void* target, int byte, size_t bytes);
cudaError_t cudaMemsetAsync(void* target, int byte, size_t bytes, cudaStream_t stream = 0);
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};
cudaMemoryType __memory_type(const void* memory);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* found, const void* memory) {
  cudaMemoryType type = __memory_type(memory);
  *found = {type, type ? 0 : -2, type ? (void*)memory : 0, type == cudaMemoryTypeDevice ? 0 : (void*)memory};
  return cudaSuccess;
}
cudaError_t __check_symbol(const void* symbol);
template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* source, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  if (cudaError_t error = __check_symbol(&symbol)) return error;
  return cudaMemcpy((char*)&symbol + offset, source, bytes, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* target, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  if (cudaError_t error = __check_symbol(&symbol)) return error;
  return cudaMemcpy(target, (char*)&symbol + offset, bytes, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* source, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream = 0) {
  return cudaMemcpyToSymbol(symbol, source, bytes, offset, kind);
}
cudaError_t cudaMemset2D(void* target, size_t pitch, int byte, size_t width, size_t height) {
  for (size_t row = 0; row < height; row++)
    if (cudaError_t error = cudaMemset((char*)target + row * pitch, byte, width)) return error;
  return cudaSuccess;
}
template <class T>
cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  *address = (void*)&symbol;
  return __check_symbol(&symbol);
}

// Work runs in the order in which it is asked for, which is one of the orders that streams allow.
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  static long count = 2;
  *stream = (cudaStream_t)++count;
  return cudaSuccess;
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { return cudaStreamCreate(stream); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return cudaStreamCreate(stream);
}
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  *least = 0;
  *greatest = -5;
  return cudaSuccess;
}
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  *can = 0;
  return cudaSuccess;
}
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) { return cudaErrorInvalidDevice; }
cudaError_t cudaDeviceDisablePeerAccess(int peer) { return cudaErrorInvalidDevice; }
cudaError_t cudaMemcpyPeerAsync(void* target, int, const void* source, int, size_t bytes, cudaStream_t stream = 0) {
  return cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream);
}
cudaError_t cudaMemcpyPeer(void* target, int, const void* source, int, size_t bytes) {
  return cudaMemcpy(target, source, bytes, cudaMemcpyDefault);
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamAddCallback(cudaStream_t stream, void (*callback)(cudaStream_t, cudaError_t, void*), void* data,
                                  unsigned flags) {
  callback(stream, cudaDeviceSynchronize(), data);
  return cudaSuccess;
}
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*callback)(void*), void* data) {
  if (cudaError_t error = cudaDeviceSynchronize()) return error;
  callback(data);
  return cudaSuccess;
}
cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0),
    cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
cudaError_t cudaEventDestroy(cudaEvent_t event),
    cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { return cudaEventCreate(event, flags); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return cudaDeviceSynchronize(); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaDeviceSynchronize(); }
cudaError_t __allow_shared_bytes(const void* kernel, int bytes);
template <class T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
  return attribute == cudaFuncAttributeMaxDynamicSharedMemorySize ? __allow_shared_bytes((const void*)kernel, value)
                                                                  : cudaSuccess;
}

// Hints, which change no result.
#define __HINT(name, ...) \
  cudaError_t name(__VA_ARGS__) { return cudaSuccess; }
__HINT(cudaStreamDestroy, cudaStream_t)
__HINT(cudaStreamAttachMemAsync, cudaStream_t, const void*, size_t = 0, unsigned = 0)
__HINT(cudaMemPrefetchAsync, const void*, size_t, int, cudaStream_t = 0)
__HINT(cudaMemPrefetchAsync, const void*, size_t, cudaMemLocation, unsigned, cudaStream_t = 0)
__HINT(cudaMemAdvise, const void*, size_t, cudaMemoryAdvise, int)
__HINT(cudaMemAdvise, const void*, size_t, cudaMemoryAdvise, cudaMemLocation)
__HINT(cudaSetDeviceFlags, unsigned)
__HINT(cudaDeviceSetCacheConfig, cudaFuncCache)
__HINT(cudaDeviceSetLimit, cudaLimit, size_t)
__HINT(cudaDeviceSetSharedMemConfig, cudaSharedMemConfig)
__HINT(cudaProfilerStart, void)
__HINT(cudaProfilerStop, void)
template <class T>
__HINT(cudaFuncSetCacheConfig, T*, cudaFuncCache)
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  *config = cudaSharedMemBankSizeFourByte;
  return cudaSuccess;
}
int nvtxRangePushA(const char* name) { return 0; }
int nvtxRangePush(const char* name) { return 0; }
void nvtxMarkA(const char* name) {}
int nvtxRangePop() { return 0; }

// WebGPU tells little about a GPU. Apart from its name, these are the figures of a card of compute capability 7.5.
// It has many multiprocessors, since a grid that is sized by them should fill any GPU.
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem = 1ul << 32, sharedMemPerBlock = 49152, sharedMemPerBlockOptin = 65536,
         sharedMemPerMultiprocessor = 65536;
  size_t totalConstMem = 65536, memPitch = 2147483647, textureAlignment = 512;
  int major = 7, minor = 5, warpSize = 32, multiProcessorCount = 128, maxThreadsPerBlock = 1024,
      maxThreadsPerMultiProcessor = 1024;
  int maxBlocksPerMultiProcessor = 16, maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {2147483647, 65535, 65535};
  int regsPerBlock = 65536, regsPerMultiprocessor = 65536, clockRate = 1500000, memoryClockRate = 4000000,
      memoryBusWidth = 128;
  int l2CacheSize = 1048576, canMapHostMemory = 1, managedMemory = 1, unifiedAddressing = 1, concurrentKernels = 1,
      deviceOverlap = 1;
  int asyncEngineCount = 1, concurrentManagedAccess = 0, cooperativeLaunch = 0, integrated = 0, ECCEnabled = 0,
      computeMode = 0;
  int kernelExecTimeoutEnabled = 0, pciBusID = 0, pciDeviceID = 0, pciDomainID = 0;
  int streamPrioritiesSupported = 1, pageableMemoryAccess = 0, pageableMemoryAccessUsesHostPageTables = 0,
      isMultiGpuBoard = 0, globalL1CacheSupported = 1, localL1CacheSupported = 1, computePreemptionSupported = 1;
  int memoryPoolsSupported = 1;
  int maxTexture1DLinear = 1 << 28, maxTexture1DLayered[2] = {32768, 2048}, maxTexture2DLayered[3] = {32768, 32768, 2048};
  int maxTexture1D = 131072, maxTexture2D[2] = {131072, 65536}, maxTexture3D[3] = {16384, 16384, 16384};
};
void __device_name(char* name);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  *properties = cudaDeviceProp();
  __device_name(properties->name);
  return cudaSetDevice(device);
}
// Each attribute is the place of its figure among the integers of the properties.
enum cudaDeviceAttr {
  cudaDevAttrComputeCapabilityMajor,
  cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrWarpSize,
  cudaDevAttrMultiProcessorCount,
  cudaDevAttrMaxThreadsPerBlock,
  cudaDevAttrMaxThreadsPerMultiProcessor,
  cudaDevAttrMaxBlocksPerMultiprocessor,
  cudaDevAttrMaxBlockDimX,
  cudaDevAttrMaxBlockDimY,
  cudaDevAttrMaxBlockDimZ,
  cudaDevAttrMaxGridDimX,
  cudaDevAttrMaxGridDimY,
  cudaDevAttrMaxGridDimZ,
  cudaDevAttrMaxRegistersPerBlock,
  cudaDevAttrMaxRegistersPerMultiprocessor,
  cudaDevAttrClockRate,
  cudaDevAttrMemoryClockRate,
  cudaDevAttrGlobalMemoryBusWidth,
  cudaDevAttrL2CacheSize,
  cudaDevAttrCanMapHostMemory,
  cudaDevAttrManagedMemory,
  cudaDevAttrUnifiedAddressing,
  cudaDevAttrConcurrentKernels,
  cudaDevAttrGpuOverlap,
  cudaDevAttrAsyncEngineCount,
  cudaDevAttrConcurrentManagedAccess,
  cudaDevAttrCooperativeLaunch,
  cudaDevAttrIntegrated,
  cudaDevAttrEccEnabled,
  cudaDevAttrComputeMode,
  cudaDevAttrMaxSharedMemoryPerBlock
};
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp properties;
  cudaError_t error = cudaGetDeviceProperties(&properties, device);
  *value =
      attribute == cudaDevAttrMaxSharedMemoryPerBlock ? properties.sharedMemPerBlock : (&properties.major)[attribute];
  return error;
}
struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int numRegs, maxThreadsPerBlock, maxDynamicSharedSizeBytes, ptxVersion, binaryVersion;
};
template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* found, T* kernel) {
  __caveat("Its cudaFuncGetAttributes gave fixed figures, since WebGPU tells nothing of a kernel's registers or memory");
  *found = {0, 0, 0, 32, 1024, 49152, 75, 75};
  return cudaSuccess;
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T kernel, int threads, size_t shared_bytes) {
  *blocks = min(16, 1024 / threads);
  return cudaSuccess;
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, T kernel, size_t shared_bytes = 0,
                                               int limit = 0) {
  *threads = limit ? min(limit, 1024) : 1024;
  *blocks = 128 * (1024 / *threads);
  return cudaSuccess;
}
