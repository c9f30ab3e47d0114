// Mathematical functions and 64-bit integers in a kernel, printed from there.
#include <cstdio>

__global__ void floats(float x, float y) {
  printf("%.4f %.4f %.4f %.4f %.4f %.4f\n", sinf(x), cosf(x), tanf(x), atanf(x), atan2f(y, x), tanhf(x));
  printf("%.4f %.4f %.4f %.4f %.4f %.4f\n", expf(y), logf(fabsf(x)), sqrtf(fabsf(x)), rsqrtf(fabsf(y)), erff(y), cbrtf(x));
  printf("%.4g %.4f %g %g %g %g %.4f\n", powf(x, 3), powf(fabsf(x), y), roundf(x), rintf(x), floorf(x), fmodf(x, 2), asinf(y / 2));
  printf("%d %u %g %d %d\n", (int)x, (unsigned)fabsf(x), fmaxf(x, -INFINITY), isnan(x), __float2int_rn(x));
}

__global__ void angles() {
  for (float x = -9000.5f; fabsf(x) < 1e37f; x *= -54321.7f) printf("%.4f %.4f ", sinf(x), cosf(x));
  printf("\n");
}

__global__ void longs(long long a, unsigned long long b, int shift, const char *unused) {
  printf("%lld %lld %lld %llu %llu\n", a * 1000003, a / -97, a % 1000, b / 4294967311ull, b % 4294967311ull);
  printf("%lld %llx %llx %d %d %lld\n", a >> shift, b >> shift, b << shift, a < 5, b > 5, min(a, 3LL));
  printf("%g %g %lld %d %d %s\n", (float)a, (float)b, (long long)(a * 0.5f), __clzll(b), __ffs(shift), shift > 32 ? "far" : "near");
}

__global__ void doubles(double *values) { values[threadIdx.x] = values[threadIdx.x] * 0.5 + 1; }

__global__ void order() {
  if (threadIdx.x == 1) printf("first\n");
  for (int turn = 0; turn < 2; turn++) printf("(%d, %d) turn %d\n", threadIdx.x, threadIdx.y, turn);
#ifdef __CUDA_ARCH__
  if (threadIdx.x + threadIdx.y == 0) printf("on the device\n");
#endif
}

int main() {
  floats<<<1, 1>>>(2.5f, 0.3f);
  floats<<<1, 1>>>(-100.25f, -1.2f);
  angles<<<1, 1>>>();
  longs<<<1, 1>>>(-123456789012345, 0xfedcba9876543210, 7, nullptr);
  longs<<<1, 1>>>(4, 77, 40, "host memory that is never read");
  order<<<1, dim3(2, 2)>>>();
  double *values;
  cudaMallocManaged(&values, 3 * sizeof(double));
  values[0] = -3, values[1] = 0, values[2] = 1024.5;
  doubles<<<1, 3>>>(values);
  cudaDeviceSynchronize();
  printf("%g %g %g\n", values[0], values[1], values[2]);
  cudaFree(values);
}
