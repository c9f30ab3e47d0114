// The functions of cuBLAS that courses compare their kernels with. Matrices are stored by columns.

typedef enum cublasStatus {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
typedef struct cublasContext {
  cudaStream_t stream;
} * cublasHandle_t;

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  __remark("Lockstep has plain kernels of its own in the place of cuBLAS, so their times say nothing about cuBLAS.");
  *handle = new cublasContext();
  return CUBLAS_STATUS_SUCCESS;
}
cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  delete handle;
  return CUBLAS_STATUS_SUCCESS;
}
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUBLAS_STATUS_SUCCESS;
}
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH };
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  if (mode == CUBLAS_TENSOR_OP_MATH || mode == CUBLAS_TF32_TENSOR_OP_MATH)
    __caveat("Its cuBLAS calls kept all digits of a float, which tensor cores do not");
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t __copy_rows(int bytes, int rows, const void* source, int source_pitch, void* target, int target_pitch) {
  cudaError_t error = cudaMemcpy2D(target, target_pitch, source, source_pitch, bytes, rows, cudaMemcpyDefault);
  return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}
#define __TRANSFERS(way) \
  cublasStatus_t cublas##way##Vector(int n, int size, const void* x, int x_step, void* y, int y_step) { \
    return __copy_rows(size, n, x, x_step * size, y, y_step * size); \
  } \
  cublasStatus_t cublas##way##Matrix(int rows, int columns, int size, const void* a, int a_step, void* b, int b_step) { \
    return __copy_rows(rows * size, columns, a, a_step * size, b, b_step * size); \
  }
__TRANSFERS(Set)
__TRANSFERS(Get)

template <class T>
struct __matrix {
  T* items;
  int row_step, column_step;
  T& at(int row, int column) const { return items[row * row_step + column * column_step]; }
};
// `rows` and `columns` are those after the operation.
template <class T>
__matrix<T> __matrix_of(T* items, int step, int rows, int columns, cublasOperation_t operation = CUBLAS_OP_N) {
  if (step < (operation ? columns : rows))
    __refuse("this call of cuBLAS: a leading dimension is below the length of a column, which cuBLAS refuses too");
  return {items, operation ? step : 1, operation ? 1 : step};
}
template <class T>
__matrix<T> __column_of(T* items, int step) {
  if (step < 1) __refuse("a call of cuBLAS whose increment is not positive");
  return {items, step, 0};
}
template <class T>
__matrix<T> __row_of(T* items, int step) {
  return {items, 0, __column_of(items, step).row_step};
}

template <class T>
__global__ void cublas_product(int m, int n, int k, T alpha, __matrix<const T> a, __matrix<const T> b, T beta,
                               __matrix<T> c) {
  int row = blockIdx.x * 16 + threadIdx.x, column = blockIdx.y * 16 + threadIdx.y;
  if (row >= m || column >= n) return;
  T sum = 0;
  for (int i = 0; i < k; i++) sum += a.at(row, i) * b.at(i, column);
  if (beta == 0)
    c.at(row, column) = alpha * sum;
  else
    c.at(row, column) = alpha * sum + beta * c.at(row, column);
}
template <class T>
__global__ void cublas_sum(int m, int n, T alpha, __matrix<const T> a, T beta, __matrix<const T> b, __matrix<T> c) {
  int row = blockIdx.x * 16 + threadIdx.x, column = blockIdx.y * 16 + threadIdx.y;
  if (row >= m || column >= n) return;
  T sum = 0;
  if (alpha != 0) sum = alpha * a.at(row, column);
  if (beta != 0) sum += beta * b.at(row, column);
  c.at(row, column) = sum;
}
template <class Kernel, class... A>
cublasStatus_t __over_matrix(Kernel kernel, cublasHandle_t handle, int m, int n, A... args) {
  if (m < 0 || n < 0) return CUBLAS_STATUS_INVALID_VALUE;
  if (m && n) kernel<<<dim3((m + 15) / 16, (n + 15) / 16), dim3(16, 16), 0, handle->stream>>>(m, n, args...);
  return CUBLAS_STATUS_SUCCESS;
}

// What comes down to one number is worked out on the host.
template <class T>
std::vector<T> __vector_on_host(int n, const T* x, int step) {
  std::vector<T> items(max(0, n));
  cublasGetVector(items.size(), sizeof(T), x, __column_of(x, step).row_step, items.data(), 1);
  return items;
}
template <class T>
double __dot(int n, const T* x, int x_step, const T* y, int y_step) {
  std::vector<T> a = __vector_on_host(n, x, x_step), b = __vector_on_host(n, y, y_step);
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}
template <class T>
std::vector<T> __magnitudes(int n, const T* x, int step) {
  std::vector<T> items = __vector_on_host(n, x, step);
  for (T& item : items) item = fabs(item);
  return items;
}
template <class T, class V>
cublasStatus_t __give(T* result, V value) {
  T held = value;
  return __copy_rows(sizeof(T), 1, &held, sizeof(T), result, sizeof(T));
}

#define __BLAS(T, S, s) \
  cublasStatus_t cublas##S##gemm(cublasHandle_t handle, cublasOperation_t a_way, cublasOperation_t b_way, int m, int n, \
                                 int k, const T* alpha, const T* a, int a_step, const T* b, int b_step, const T* beta, \
                                 T* c, int c_step) { \
    return __over_matrix(cublas_product<T>, handle, m, n, k, *alpha, __matrix_of(a, a_step, m, k, a_way), \
                         __matrix_of(b, b_step, k, n, b_way), *beta, __matrix_of(c, c_step, m, n)); \
  } \
  cublasStatus_t cublas##S##gemmStridedBatched( \
      cublasHandle_t handle, cublasOperation_t a_way, cublasOperation_t b_way, int m, int n, int k, const T* alpha, \
      const T* a, int a_step, long long a_stride, const T* b, int b_step, long long b_stride, const T* beta, T* c, \
      int c_step, long long c_stride, int count) { \
    for (int i = 0; i < count; i++) \
      if (cublasStatus_t status = cublas##S##gemm(handle, a_way, b_way, m, n, k, alpha, a + i * a_stride, a_step, \
                                                  b + i * b_stride, b_step, beta, c + i * c_stride, c_step)) \
        return status; \
    return CUBLAS_STATUS_SUCCESS; \
  } \
  cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t way, int m, int n, const T* alpha, const T* a, \
                                 int a_step, const T* x, int x_step, const T* beta, T* y, int y_step) { \
    if (way) std::swap(m, n); \
    return __over_matrix(cublas_product<T>, handle, m, 1, n, *alpha, __matrix_of(a, a_step, m, n, way), \
                         __column_of(x, x_step), *beta, __column_of(y, y_step)); \
  } \
  cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, int x_step, const T* y, \
                                int y_step, T* a, int a_step) { \
    return __over_matrix(cublas_product<T>, handle, m, n, 1, *alpha, __column_of(x, x_step), __row_of(y, y_step), 1, \
                         __matrix_of(a, a_step, m, n)); \
  } \
  cublasStatus_t cublas##S##geam(cublasHandle_t handle, cublasOperation_t a_way, cublasOperation_t b_way, int m, int n, \
                                 const T* alpha, const T* a, int a_step, const T* beta, const T* b, int b_step, T* c, \
                                 int c_step) { \
    return __over_matrix(cublas_sum<T>, handle, m, n, *alpha, __matrix_of(a, a_step, m, n, a_way), *beta, \
                         __matrix_of(b, b_step, m, n, b_way), __matrix_of(c, c_step, m, n)); \
  } \
  cublasStatus_t __axpby(cublasHandle_t handle, int n, T alpha, const T* x, int x_step, T beta, T* y, int y_step) { \
    return __over_matrix(cublas_sum<T>, handle, max(0, n), 1, alpha, __column_of(x, x_step), beta, \
                         __column_of((const T*)y, y_step), __column_of(y, y_step)); \
  } \
  cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int x_step, T* y, int y_step) { \
    return __axpby(handle, n, *alpha, x, x_step, 1, y, y_step); \
  } \
  cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T* x, int x_step, T* y, int y_step) { \
    return __axpby(handle, n, 1, x, x_step, 0, y, y_step); \
  } \
  cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int step) { \
    return __axpby(handle, n, *alpha, x, step, 0, x, step); \
  } \
  cublasStatus_t cublas##S##dot(cublasHandle_t, int n, const T* x, int x_step, const T* y, int y_step, T* result) { \
    return __give(result, __dot(n, x, x_step, y, y_step)); \
  } \
  cublasStatus_t cublas##S##nrm2(cublasHandle_t, int n, const T* x, int step, T* result) { \
    return __give(result, sqrt(__dot(n, x, step, x, step))); \
  } \
  cublasStatus_t cublas##S##asum(cublasHandle_t, int n, const T* x, int step, T* result) { \
    std::vector<T> items = __magnitudes(n, x, step); \
    return __give(result, std::accumulate(items.begin(), items.end(), 0.0)); \
  } \
  cublasStatus_t cublasI##s##amax(cublasHandle_t, int n, const T* x, int step, int* result) { \
    std::vector<T> items = __magnitudes(n, x, step); \
    return __give(result, std::max_element(items.begin(), items.end()) - items.begin() + (n > 0)); \
  }
__BLAS(float, S, s)
__BLAS(double, D, d)
