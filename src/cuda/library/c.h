// The C library. A function with no body is built in: the runtime or a back end knows it by its name.
// __pure__ marks those that only compute a value.

#define __cplusplus 201703L
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define and &&
#define or ||
#define not !
#define __DATE__ "Jan  1 2027"
#define __TIME__ "00:00:00"
#define __linux__ 1
#define __unix__ 1
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __x86_64__ 1
#define __LP64__ 1
// Courses read pictures with stb_image.h, which would otherwise need vector instructions, threads and a goto into a loop.
#define STBI_NO_HDR
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#define NULL 0L
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define EOF (-1)
#define RAND_MAX 2147483647
#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_MONOTONIC_RAW 4
#define CHAR_BIT 8
#define CHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 4294967295u
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615ul
#define LLONG_MAX 9223372036854775807LL
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX 18446744073709551615ull
#define CHAR_MIN (-128)
#define INT8_MAX 127
#define INT8_MIN (-128)
#define INT16_MAX SHRT_MAX
#define INT16_MIN SHRT_MIN
#define UINT16_MAX USHRT_MAX
#define INT64_MIN LONG_MIN
#define PRId64 "ld"
#define PRIu64 "lu"
#define PRIu32 "u"
#define LC_ALL 6
#define LC_NUMERIC 1
#define UINT8_MAX 255
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define FLT_MAX 3.40282346638528859812e+38f
#define FLT_MIN 1.17549435082228750797e-38f
#define FLT_EPSILON 1.1920928955078125e-7f
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.220446049250313e-16
#define INFINITY (1.0f / 0.0f)
#define HUGE_VALF INFINITY
#define HUGE_VAL (1.0 / 0.0)
#define NAN (0.0f / 0.0f)
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_E 2.7182818284590452354
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_LOG2E 1.4426950408889634074
#define M_LN10 2.30258509299404568402
#define M_LN2 0.69314718055994530942
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define stdin ((FILE*)1)
#define stdout ((FILE*)2)
#define stderr ((FILE*)3)
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assertion_failed(#__VA_ARGS__))

typedef unsigned long size_t, uintptr_t, uint64_t, ulong;
typedef long ssize_t, ptrdiff_t, intptr_t, int64_t, time_t, clock_t;
typedef char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t, clockid_t;
typedef unsigned uint32_t, uint;
struct FILE;

// What the language itself needs.
void __globals_ready();
void __main_returned(int status);
int __argument_count();
char** __argument_values();
void* __new(size_t bytes, bool is_array);
void __delete(const void* memory, bool is_array);
size_t __allocated_bytes(const void* memory);
void* __allocate_array(size_t bytes);
void __release_array(const void* memory);
template <class T>
void __destroy(T& object);
void __throw();
void __assertion_failed(const char* text);
void __no_overrider() { __assertion_failed("that a virtual function is called on a constructed object"); }
// Where this library does less than the real one: a note beside the verdict, a refusal, and words in the verdict itself.
void __remark(const char* note), __refuse(const char* what), __caveat(const char* words);

void* malloc(size_t bytes);
void* calloc(size_t count, size_t bytes) { return malloc(count * bytes); }
void* aligned_alloc(size_t alignment, size_t bytes) { return malloc(bytes); }
int posix_memalign(void** memory, size_t alignment, size_t bytes) {
  *memory = malloc(bytes);
  return 0;
}
void free(void* memory);
void* memcpy(void* target, const void* source, size_t bytes);
void* memmove(void* target, const void* source, size_t bytes) { return memcpy(target, source, bytes); }
void* memset(void* target, int byte, size_t bytes);
int memcmp(const void* a, const void* b, size_t bytes);
void* realloc(void* old, size_t bytes) {
  void* memory = malloc(bytes);
  if (old) memcpy(memory, old, bytes < __allocated_bytes(old) ? bytes : __allocated_bytes(old));
  free(old);
  return memory;
}
int errno;
void exit(int status);
void abort();
char* getenv(const char* name);
int setenv(const char* name, const char* value, int replaces);
const char* setlocale(int category, const char* name) { return "C"; }
int system(const char* command) {
  __caveat("Its calls of system ran no command");
  return -1;
}

int sscanf(const char* text, const char* format, ...);
size_t strlen(const char* text) {
  size_t n = 0;
  while (text[n]) n++;
  return n;
}
int strncmp(const char* a, const char* b, size_t n) {
  for (size_t i = 0; i < n; i++)
    if (a[i] != b[i] || !a[i]) return (unsigned char)a[i] - (unsigned char)b[i];
  return 0;
}
int strcmp(const char* a, const char* b) { return strncmp(a, b, SIZE_MAX); }
char* strcpy(char* target, const char* source) { return (char*)memcpy(target, source, strlen(source) + 1); }
char* strncpy(char* target, const char* source, size_t n) {
  for (size_t i = 0; i < n; i++) target[i] = *source ? *source++ : 0;
  return target;
}
char* strcat(char* target, const char* source) {
  strcpy(target + strlen(target), source);
  return target;
}
char* strchr(const char* text, int wanted) {
  for (; *text != wanted; text++)
    if (!*text) return 0;
  return (char*)text;
}
char* strstr(const char* text, const char* part) {
  for (; strncmp(text, part, strlen(part)); text++)
    if (!*text) return 0;
  return (char*)text;
}
char* strrchr(const char* text, int wanted) {
  char* last = 0;
  do
    if (*text == wanted) last = (char*)text;
  while (*text++);
  return last;
}
char* strdup(const char* text) { return strcpy((char*)malloc(strlen(text) + 1), text); }
size_t strcspn(const char* text, const char* ends) {
  size_t n = 0;
  while (!strchr(ends, text[n])) n++;
  return n;
}
__host__ char* strtok(char* text, const char* gaps) {
  static char* rest;
  for (text = text ? text : rest; *text && strchr(gaps, *text);) text++;
  rest = text + strcspn(text, gaps);
  if (*rest) *rest++ = 0;
  return *text ? text : 0;
}
int isdigit(int c) { return c >= '0' && c <= '9'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isalpha(int c) { return isupper(c) || islower(c); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isprint(int c) { return c >= ' ' && c <= '~'; }
int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int tolower(int c) { return isupper(c) ? c + 32 : c; }
long strtol(const char* text, char** end, int base);
unsigned long strtoul(const char* text, char** end, int base) { return strtol(text, end, base); }
long long strtoll(const char* text, char** end, int base) { return strtol(text, end, base); }
unsigned long long strtoull(const char* text, char** end, int base) { return strtol(text, end, base); }
double strtod(const char* text, char** end) {
  double value = 0;
  int length = 0;
  sscanf(text, "%lf%n", &value, &length);
  if (end) *end = (char*)text + length;
  return value;
}
float strtof(const char* text, char** end) { return strtod(text, end); }
int atoi(const char* text) { return strtol(text, 0, 10); }
long atol(const char* text) { return strtol(text, 0, 10); }
long long atoll(const char* text) { return strtol(text, 0, 10); }
double atof(const char* text) { return strtod(text, 0); }

// Options come before other arguments.
char* optarg;
int optind = 1, optopt, opterr;
int getopt(int count, char* const* words, const char* options) {
  static int at = 1;
  if (optind >= count || words[optind][0] != '-' || !words[optind][1]) return -1;
  char *word = words[optind], *known = strchr(options, optopt = word[at++]);
  bool takes_value = known && known[1] == ':';
  if (takes_value) optarg = word[at] ? word + at : words[++optind];
  if (takes_value || !word[at]) optind++, at = 1;
  return known && (optarg || !takes_value) ? optopt : '?';
}

struct option {
  const char* name;
  int has_arg, *flag, val;
};
enum { no_argument, required_argument, optional_argument };
int getopt_long(int count, char* const* words, const char* options, const option* known, int* index) {
  if (optind >= count || strncmp(words[optind], "--", 2)) return getopt(count, words, options);
  char* word = words[optind++] + 2;
  size_t length = strcspn(word, "=");
  for (int at = 0; length && known[at].name; at++) {
    if (strncmp(known[at].name, word, length) || known[at].name[length]) continue;
    if (index) *index = at;
    optarg = word[length] ? word + length + 1 : known[at].has_arg == required_argument ? words[optind++] : 0;
    if (known[at].has_arg == required_argument && !optarg) break;
    if (known[at].flag) *known[at].flag = known[at].val;
    return known[at].flag ? 0 : known[at].val;
  }
  return length ? '?' : -1;
}

// The sequence of glibc: each number is the sum of those 3 and 31 places before it.
unsigned __rand_history[32], __rand_count;
__host__ int rand() {
  unsigned at = __rand_count++;
  return (__rand_history[at & 31] = __rand_history[(at - 3) & 31] + __rand_history[(at - 31) & 31]) >> 1;
}
void srand(unsigned seed) {
  long word = seed ? (int)seed : 1;
  for (int i = 0; i < 31; i++) {
    __rand_history[i] = word;
    word = (word * 16807 % 2147483647 + 2147483647) % 2147483647;
  }
  for (int i = 31; i < 34; i++) __rand_history[i & 31] = __rand_history[i - 31];
  for (__rand_count = 34; __rand_count < 344;) rand();
}
int __rand_seeded = (srand(1), 1);
__host__ long random() { return rand(); }
void srandom(unsigned seed) { srand(seed); }
unsigned long __rand48_state;
__host__ double drand48() {
  return (__rand48_state = (__rand48_state * 0x5deece66d + 11) & 0xffffffffffff) / 281474976710656.0;
}
void srand48(long seed) { __rand48_state = (unsigned long)(unsigned)seed << 16 | 0x330e; }

void qsort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
  if (count < 2) return;
  char *left = (char*)items, *middle = left + count / 2 * size, *right = middle, *end = left + count * size;
  qsort(left, count / 2, size, compare);
  qsort(middle, count - count / 2, size, compare);
  char *merged = (char*)malloc(count * size), *next = merged;
  for (; left < middle; next += size) {
    char*& first = *(right < end && compare(left, right) > 0 ? &right : &left);
    for (size_t i = 0; i < size; i++) next[i] = *first++;
  }
  memcpy(items, merged, next - merged);
  free(merged);
}

struct timeval {
  long tv_sec, tv_usec;
};
struct timespec {
  long tv_sec, tv_nsec;
};
struct timezone {
  int tz_minuteswest, tz_dsttime;
};
long __nanoseconds();
long __seconds();
time_t time(time_t* also) {
  time_t now = __seconds();
  if (also) *also = now;
  return now;
}
clock_t clock() { return __nanoseconds() / 1000; }
long long clock64() { return clock(); }
double difftime(time_t end, time_t start) { return end - start; }
int clock_gettime(int which, timespec* now) {
  long nanoseconds = __nanoseconds();
  now->tv_sec = nanoseconds / 1000000000;
  now->tv_nsec = nanoseconds % 1000000000;
  return 0;
}
int gettimeofday(timeval* now, void* zone) {
  long microseconds = __nanoseconds() / 1000;
  now->tv_sec = microseconds / 1000000;
  now->tv_usec = microseconds % 1000000;
  return 0;
}
void timersub(const timeval* a, const timeval* b, timeval* difference) {
  long microseconds = (a->tv_sec - b->tv_sec) * 1000000 + a->tv_usec - b->tv_usec;
  *difference = {microseconds / 1000000, microseconds % 1000000};
}
double omp_get_wtime() { return __nanoseconds() / 1e9; }
int usleep(unsigned long microseconds);
unsigned sleep(unsigned seconds) { return usleep(seconds * 1000000ul); }

// The form for doubles comes first, since that is the one that an integer gets.
#define __MATH1(name) \
  __pure__ double name(double); \
  __pure__ float name(float); \
  __pure__ float name##f(float);
#define __MATH2(name) \
  __pure__ double name(double, double); \
  __pure__ float name(float, float); \
  __pure__ float name##f(float, float); \
  __pure__ double name(float, int); \
  __pure__ double name(int, float);
__MATH1(sqrt)
__MATH1(rsqrt)
__MATH1(cbrt)
__MATH1(fabs)
__MATH1(floor)
__MATH1(ceil)
__MATH1(trunc)
__MATH1(rint)
__MATH1(round)
__MATH1(exp)
__MATH1(exp2)
__MATH1(exp10)
__MATH1(expm1)
__MATH1(log)
__MATH1(log2)
__MATH1(log10)
__MATH1(log1p)
__MATH1(sin)
__MATH1(cos)
__MATH1(tan)
__MATH1(asin)
__MATH1(acos)
__MATH1(atan)
__MATH1(sinh)
__MATH1(cosh)
__MATH1(tanh)
__MATH1(asinh)
__MATH1(acosh)
__MATH1(atanh)
__MATH1(erf)
__MATH1(erfc)
__MATH2(pow)
__MATH2(atan2)
__MATH2(fmod)
__MATH2(fmin)
__MATH2(fmax)
__MATH2(hypot)
__MATH2(copysign)
__pure__ double fma(double, double, double);
__pure__ float fma(float, float, float);
__pure__ float fmaf(float, float, float);
__pure__ bool isnan(double);
__pure__ bool isnan(float);
__pure__ bool isinf(double);
__pure__ bool isinf(float);
__pure__ bool isfinite(double);
__pure__ bool isfinite(float);
template <class A, class B>
__pure__ decltype(A() + B()) min(A, B);
template <class A, class B>
__pure__ decltype(A() + B()) max(A, B);
int abs(int x) { return max(x, -x); }
long abs(long x) { return max(x, -x); }
long long abs(long long x) { return max(x, -x); }
float abs(float x) { return fabsf(x); }
double abs(double x) { return fabs(x); }
long labs(long x) { return abs(x); }
long long llabs(long long x) { return abs(x); }
long lround(double x) { return round(x); }
long lroundf(float x) { return roundf(x); }
long long llround(double x) { return round(x); }
long lrintf(float x) { return rintf(x); }
bool signbit(float x) { return copysignf(1, x) < 0; }
bool signbit(double x) { return copysign(1.0, x) < 0; }
float fdimf(float x, float y) { return fmaxf(x - y, 0); }
float modff(float x, float* whole) { return x - (*whole = truncf(x)); }
float normcdff(float x) { return erfcf(-x * 0.70710678f) / 2; }
double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
float sinpif(float x) { return sinf(fmodf(x, 2) * 3.14159265f); }
float cospif(float x) { return cosf(fmodf(x, 2) * 3.14159265f); }
float norm3df(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }
float nearbyintf(float x) { return rintf(x); }
double ldexp(double x, int exponent) { return x * exp2((double)(exponent / 2)) * exp2((double)(exponent - exponent / 2)); }
double frexp(double x, int* exponent) {
  *exponent = x && isfinite(x) ? (int)floor(log2(fabs(x))) + 1 : 0;
  // The logarithm of a number just below a power of two is rounded up.
  if (x && fabs(ldexp(x, -*exponent)) < 0.5) --*exponent;
  return ldexp(x, -*exponent);
}
float frexpf(float x, int* exponent) { return frexp(x, exponent); }
double modf(double x, double* whole) { return x - (*whole = trunc(x)); }
float ldexpf(float x, int exponent) { return x * exp2f(exponent); }
int __builtin_popcount(unsigned x) {
  int count = 0;
  for (; x; x &= x - 1) count++;
  return count;
}
int __builtin_clz(unsigned x) {
  int count = 32;
  for (; x; x >>= 1) count--;
  return count;
}
int __builtin_ctz(unsigned x) { return __builtin_popcount(~x & (x - 1)); }
long __builtin_expect(long value, long usual) { return value; }
void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}
void sincos(double x, double* sine, double* cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}
