// C on the host: conversions, control flow, aggregates, macros and libc.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SQUARE(x) ((x) * (x))
#define NAME(x) #x
#define GLUE(a, b) a##b
#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)
#if defined(SQUARE) && !defined(CUBE) && (1 << 4) >> 2 == 4
#define CHOSEN 1
#elif 1
#define CHOSEN 2
#endif

typedef struct { char tag; double weight; short parts[3]; } Item;
typedef enum { RED, GREEN = 5, BLUE } Colour;
struct Node { int value; struct Node *next; };
union Bits { float f; unsigned u; };
static int table[][3] = {{1, 2, 3}, {4, 5}, 6, 7};
const char *names[] = {"zero", "one", "two"};

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int counter() { static int count = 10; return count++; }
int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int twice(int x) { return 2 * x; }
int apply(int (*f)(int), int x) { return f(f(x)); }
Item heavier(Item item) { item.weight *= 2; item.parts[1]++; return item; }

int classify(int n) {
  int score = 0;
  switch (n) {
    case 0: score += 1;
    case 1: score += 10; break;
    default: score += 100;
    case 7: if (n == 9) break; score += 1000;
  }
  return score;
}

int main(int argc, char **argv) {
  int GLUE(my, _value) = SQUARE(1 + 2);
  SAY("%d %s %d %d %d", my_value, NAME(a + "b"), CHOSEN, __LINE__, argc);
  SAY("plain");
  SAY("%zu %zu %zu %zu %d", sizeof(Item), sizeof table, sizeof(long), sizeof(char *), BLUE);
  unsigned char small = 250;
  small += 10;
  short narrow = 40000;
  SAY("%d %d %d %d %u", small, narrow, -7 / 2, -7 % 2, -1u / 2);
  SAY("%d %d %ld %llu", -1 < 1u, -1L < 1u, 1L << 40, 0xffffffffffffffffULL / 3);
  SAY("%d %d %f %d", (int)-2.7, (bool)0.1, 1 / 2 + 1.0f / 2, 'a' + 1);
  SAY("%.10f %.10f", 0.1f + 0.2f, 0.1 + 0.2);
  SAY("[%5d] [%-5d] [%05d] [%+d] [%x] [%#o] [%.3d] [%c] [%8s] [%-8.2s] [%%] [%*d]", 42, 42, -42, 42, 255, 8, 7, 'z', "ab", "xyz", 4, 1);
  SAY("%.0f %.0f %.2f %e %g %g %g %g %G %10.3e %08.2f", 0.5, 1.5, 2.675, 12345.678, 100000.0, 1000000.0, 0.0001, 0.00001234, 1e-10, -9.9996, -3.14159);
  SAY("%f %f %g %.20f %f", INFINITY, 1e20, 0.0, 0.1, -0.0);
  for (int n = 0; n < 10; n += n < 2 ? 1 : 7) printf("%d ", classify(n));
  SAY("%d", classify(7));
  Item item = {'x', 1.5, {1, 2}}, other = heavier(item);
  SAY("%g %d %g %d %d", item.weight, item.parts[1], other.weight, other.parts[1], other.parts[2]);
  SAY("%d %d %d %s", table[1][1], table[1][2], table[2][1], names[2]);
  union Bits bits;
  bits.f = 1.0f;
  SAY("%x %d %d", bits.u, fibonacci(24), apply(twice, 3));
  SAY("%d %d", counter(), counter());

  struct Node *list = NULL;
  for (int i = 0; i < 4; i++) {
    struct Node *node = (struct Node *)malloc(sizeof *node);
    *node = (struct Node){i * i, list};
    list = node;
  }
  for (struct Node *next; list; list = next) {
    next = list->next;
    printf("%d ", list->value);
    free(list);
  }
  int n = argc + 7, values[n];
  for (int i = 0; i < n; i++) values[i] = rand() % 100;
  qsort(values, n, sizeof(int), by_value);
  for (int *p = values + n - 1; p >= values; p--) printf("%d ", *p);
  srand(2024);
  srand48(5);
  SAY("%d %.8f", rand(), drand48());

  int turns = 0;
  do {
    if (++turns % 2) continue;
    for (int i = 0;; i++)
      if (i * turns > 20) { if (turns > 4) goto done; break; }
  } while (turns < 100);
done:
  char text[32] = "12 apples";
  strcat(text, "!");
  char word[16];
  sscanf(text, "%d %s", &n, word);
  snprintf(text, 6, "%d-%s", n, word);
  SAY("%d %s %zu %d %ld %g", turns, text, strlen(word), strcmp("a", "b") < 0, strtol("-0x1f", NULL, 0), atof("2.5e2"));
  SAY("%.6f %.6f %.6f %g %g %g %d", sqrt(2), sinf(1), pow(2, 0.5f), round(-2.5), fmod(7.5, 2), fmaxf(1, NAN), abs(-3));
  uint64_t hash = 1469598103934665603ull;
  for (long i = 0; i < 3000000; i++) hash = (hash ^ (uint8_t)i) * 1099511628211ull;
  SAY("%lx", hash);
  return 0;
}
