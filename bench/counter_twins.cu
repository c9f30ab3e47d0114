// CUDA twins of kernels in src/lab/benchmark/estimates/tuning, at the same sizes, for Nsight Compute to count.
// docs/explaining.md has the command. Each twin is named problem__kernel.
#include <cstdio>
#include <initializer_list>

#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define ID_Y (blockIdx.y * blockDim.y + threadIdx.y)
#define ID_Z (blockIdx.z * blockDim.z + threadIdx.z)

__global__ void saxpy__stretch(const float* x, const float* z, float* y) {
  for (unsigned k = 0; k < 32; k++) y[ID * 32 + k] = 2 * x[ID * 32 + k] + z[ID * 32 + k];
}

__global__ void saxpy__coalesced(const float* x, const float* z, float* y) { y[ID] = 2 * x[ID] + z[ID]; }

__global__ void matrix_vector__row_each(const float* a, const float* x, float* y, unsigned n) {
  float sum = 0;
  for (unsigned k = 0; k < n; k++) sum += a[ID * n + k] * x[k];
  y[ID] = sum;
}

__global__ void particles__structs(float* particles) { particles[ID * 16 + 12] += 0.01f; }

__global__ void scramble(unsigned* indices, unsigned mask) {
  unsigned mixed = ID * 747796405u + 2891336453u;
  mixed = ((mixed >> ((mixed >> 28) + 4)) ^ mixed) * 277803737u;
  indices[ID] = (mixed ^ (mixed >> 22)) & mask;
}

__global__ void gather__random(const unsigned* scrambled, const float* table, float* found) {
  found[ID] = table[scrambled[ID]];
}

template <unsigned LINES, unsigned PITCH>
__device__ void tile_columns(const float* items, float* sums) {
  // Volatile, so that neighbouring words are not loaded together.
  volatile __shared__ float tile[2080];
  for (unsigned k = 0; k < 8; k++) tile[k * 256 + threadIdx.x] = items[(blockIdx.x * 8 + k) * 256 + threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (unsigned k = 0; k < 32; k++) sum = sum * 0.5f + tile[threadIdx.x % LINES * PITCH + k];
  sums[ID] = sum;
}

__global__ void tile_columns__conflicts(const float* items, float* sums) { tile_columns<64, 32>(items, sums); }
__global__ void tile_columns__padded(const float* items, float* sums) { tile_columns<32, 33>(items, sums); }

__global__ void product__by_columns(const float* a, const float* b, float* c, unsigned n) {
  float sum = 0;
  for (unsigned k = 0; k < n; k++) sum += a[ID * n + k] * b[k * n + ID_Y];
  c[ID * n + ID_Y] = sum;
}

__global__ void product__tiles(const float* a, const float* b, float* c, unsigned n) {
  volatile __shared__ float left[64][16], right[16][64];
  float sum = 0;
  for (unsigned start = 0; start < n; start += 16) {
    left[threadIdx.y][threadIdx.x] = a[ID_Y * n + start + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + ID];
    __syncthreads();
    for (unsigned k = 0; k < 16; k++) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  c[ID_Y * n + ID] = sum;
}

__device__ void heat(const float* before, float* after, unsigned n, unsigned x, unsigned y, unsigned z) {
  unsigned at = (z * n + y) * n + x;
  float sum = 0;
  if (x && y && z && x < n - 1 && y < n - 1 && z < n - 1)
    sum = before[at - 1] + before[at + 1] + before[at - n] + before[at + n] + before[at - n * n] + before[at + n * n];
  after[at] = sum / 6;
}

__global__ void heat__along(const float* before, float* after, unsigned n) { heat(before, after, n, ID, ID_Y, ID_Z); }
__global__ void heat__across(const float* before, float* after, unsigned n) { heat(before, after, n, ID_Z, ID_Y, ID); }

__global__ void moving_average__one_each(const float* samples, float* single) {
  float sum = 0;
  for (unsigned k = 0; k < 64; k++) sum += samples[ID + k];
  single[ID] = sum / 64;
}

__global__ void rotate__flat(const unsigned* image, unsigned* turned, unsigned n) {
  turned[ID % n * n + n - 1 - ID / n] = image[ID];
}

__global__ void rotate__tiled(const unsigned* image, unsigned* turned, unsigned n) {
  __shared__ unsigned tile[32][33];
  unsigned x = threadIdx.x, y = threadIdx.y;
  for (unsigned k = 0; k < 32; k += 8) tile[y + k][x] = image[(blockIdx.y * 32 + y + k) * n + blockIdx.x * 32 + x];
  __syncthreads();
  for (unsigned k = 0; k < 32; k += 8) turned[(blockIdx.x * 32 + y + k) * n + n - 1 - blockIdx.y * 32 - x] = tile[x][y + k];
}

int main() {
  float *a, *b, *c;
  for (float** buffer : {&a, &b, &c}) {
    cudaMalloc(buffer, 1 << 28);
    cudaMemset(*buffer, 0, 1 << 28);
  }
  unsigned *words = (unsigned*)a, *others = (unsigned*)c;
  saxpy__stretch<<<1 << 11, 256>>>(a, b, c);
  saxpy__coalesced<<<1 << 16, 256>>>(a, b, c);
  matrix_vector__row_each<<<64, 64>>>(a, b, c, 4096);
  particles__structs<<<1 << 14, 256>>>(a);
  scramble<<<1 << 17, 256>>>(words, (1 << 25) - 1);
  gather__random<<<1 << 17, 256>>>(words, b, c);
  tile_columns__conflicts<<<1 << 14, 256>>>(b, c);
  tile_columns__padded<<<1 << 14, 256>>>(b, c);
  product__by_columns<<<dim3(128, 128), dim3(16, 16)>>>(a, b, c, 2048);
  product__tiles<<<dim3(128, 128), dim3(16, 16)>>>(a, b, c, 2048);
  heat__along<<<dim3(4, 64, 256), dim3(64, 4)>>>(b, c, 256);
  heat__across<<<dim3(4, 64, 256), dim3(64, 4)>>>(b, c, 256);
  moving_average__one_each<<<1 << 15, 256>>>(b, c);
  rotate__flat<<<1 << 16, 256>>>(words, others, 4096);
  rotate__tiled<<<dim3(128, 128), dim3(32, 8)>>>(words, others, 4096);
  cudaError_t error = cudaDeviceSynchronize();
  if (error) fprintf(stderr, "%s\n", cudaGetErrorString(error));
  return error;
}
