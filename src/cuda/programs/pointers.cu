// Pointers, structs and small integers in kernels.
#include <cstdio>
#include <cstring>

struct Matrix { int width, height; float *cells; };
struct Particle { char kind; short charge; float3 place; long long id; };
struct Complex {
  float re, im;
  __host__ __device__ Complex(float re, float im) : re(re), im(im) {}
  __device__ Complex operator*(const Complex &o) const { return Complex(re * o.re - im * o.im, re * o.im + im * o.re); }
  __device__ float norm() const { return re * re + im * im; }
};
__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int total = 5;
__managed__ int shared_flag;

__device__ Matrix corner(Matrix m, int row) { m.cells += row * m.width; m.height -= row; return m; }
__device__ float &cell(const Matrix &m, int row, int column) { return m.cells[row * m.width + column]; }
__device__ void exchange(int *a, int *b) { int held = *a; *a = *b; *b = held; }

__global__ void matrices(Matrix from, Matrix to) {
  Matrix lower = corner(from, 1);
  Complex z(cell(lower, threadIdx.y, threadIdx.x), 1);
  cell(to, threadIdx.y, threadIdx.x) = (z * z).norm() + lower.height;
}

__global__ void double_buffer(int *values, const int *extra) {
  __shared__ int first[32], second[32];
  int *from = first, *to = second, t = threadIdx.x;
  from[t] = values[t] * weights[t % 4] + (extra ? extra[t] : 0);
  for (int step = 1; step < 32; step *= 2) {
    __syncthreads();
    to[t] = from[t] + (t >= step ? from[t - step] : 0);
    int *held = from; from = to; to = held;
  }
  int own[3] = {from[t], 7};
  exchange(own, &own[1 + t % 2]);
  values[t] = own[0] + 2 * own[1] + 3 * own[2] + (&values[t] - values);
  if (t == 0) { total += from == second; shared_flag = 9; }
}

__global__ void add(const int *a, const int *b, int *sum) { sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }

__global__ void vectors(float *values) {
  float4 four = reinterpret_cast<float4 *>(values)[threadIdx.x];
  reinterpret_cast<float4 *>(values)[threadIdx.x] = make_float4(four.w, four.z, four.y, __int_as_float(__float_as_int(four.x) ^ 0x80000000));
}

__global__ void shout(char *text, short *lengths, int n) {
  int i = threadIdx.x;
  if (i >= n) return;
  if (text[i] >= 'a' && text[i] <= 'z') text[i] -= 32;
  lengths[i] = -300 * i * text[i];
}

__global__ void move(Particle *particles, Particle step) {
  Particle p = particles[threadIdx.x];
  p.kind += step.kind;
  p.charge *= step.charge;
  p.place.y += step.place.y;
  p.id = p.id * step.id / 7;
  particles[threadIdx.x] = p;
}

__global__ void follow(int **rows, Matrix *m) { rows[threadIdx.x][1] += m->cells[threadIdx.x] + rows[threadIdx.x][0]; }

int main() {
  float cells[12], *d_cells;
  for (int i = 0; i < 12; i++) cells[i] = i;
  cudaMalloc(&d_cells, 2 * sizeof cells);
  cudaMemcpy(d_cells, cells, sizeof cells, cudaMemcpyHostToDevice);
  matrices<<<1, dim3(4, 2)>>>({4, 3, d_cells}, {4, 2, d_cells + 12});
  vectors<<<1, 2>>>(d_cells + 12);
  cudaMemcpy(cells, d_cells + 12, 8 * sizeof(float), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 8; i++) printf("%g ", cells[i]);

  int *values, other_weights[2] = {10, 20}, seen;
  cudaMallocManaged(&values, 64 * sizeof(int));
  for (int i = 0; i < 64; i++) values[i] = i;
  double_buffer<<<1, 32>>>(values, nullptr);
  cudaMemcpyToSymbol(weights, other_weights, sizeof other_weights, sizeof(int));
  double_buffer<<<1, 32>>>(values + 32, values);
  add<<<1, 32>>>(values, values, values);
  cudaMemcpyFromSymbol(&seen, total, sizeof seen);
  printf("\n%d %d %d %d %d\n", values[5], values[31], values[63], seen, shared_flag);

  char text[] = "Hello, threads!", *d_text;
  short lengths[15], *d_lengths;
  cudaMalloc(&d_text, sizeof text);
  cudaMalloc(&d_lengths, sizeof lengths);
  cudaMemcpy(d_text, text, sizeof text, cudaMemcpyHostToDevice);
  cudaMemset(d_text + 5, '-', 2);
  shout<<<1, 32>>>(d_text + 1, d_lengths, 14);
  cudaMemcpy(text + 1, d_text + 1, 14, cudaMemcpyDeviceToHost);
  cudaMemcpy(lengths, d_lengths, 14 * sizeof(short), cudaMemcpyDeviceToHost);
  printf("%s %d %d\n", text, lengths[1], lengths[13]);

  Particle *particles;
  cudaMallocHost(&particles, 2 * sizeof(Particle));
  particles[0] = particles[1] = {'a', -5, {1, 2, 3}, -(1LL << 40)};
  move<<<1, 2>>>(particles, {2, 100, {0, 0.5f, 0}, 12345});
  cudaDeviceSynchronize();
  printf("%c %d %g %lld\n", particles[1].kind, particles[1].charge, particles[1].place.y, particles[1].id);

  int **rows;
  Matrix *matrix;
  cudaMallocManaged(&rows, 2 * sizeof(int *));
  cudaMallocManaged(&matrix, sizeof(Matrix));
  cudaMallocManaged(&rows[0], 2 * sizeof(int));
  rows[0][0] = rows[0][1] = 3;
  rows[1] = values + 4;
  *matrix = {4, 3, d_cells + 6};
  follow<<<1, 2>>>(rows, matrix);
  cudaDeviceSynchronize();
  printf("%d %d\n", rows[0][1], values[5]);
  cudaDeviceReset();
}
