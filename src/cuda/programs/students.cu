// Forms that students' host code has: arrays sized at run time, generic lambdas, named initialisers and unnamed unions.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

struct timer {
  int ticks;
};
struct timer timer;

struct Options {
  int width = 7, height = 8;
  float scale;
  const char* name;
};

struct Colour {
  char tag;
  union {
    struct {
      float r, g, b;
    };
    float parts[3];
  };
};

struct Counter {
  int count = 3;
  int plus(int by) {
    auto add = [&](auto amount) { return count += amount; };
    add(by);
    return add(1.9);
  }
};

int sum(const int* items, int count) { return count ? *items + sum(items + 1, count - 1) : 0; }

int main(int count, char**) {
  int rows = count + 1, columns = count + 2;
  int table[rows][columns], cube[2][rows][columns];
  Options grid[rows][columns];
  rows = 9;
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < columns; j++) table[i][j] = cube[1][i][j] = 10 * i + j;
  printf("%zu %zu %zu %d %d\n", sizeof table, sizeof table[0], sizeof cube, sum(&table[0][0], 6), sum(cube[1][1], 3));
  printf("%d %d\n", grid[1][2].height, (int)(&cube[1][0][0] - &cube[0][0][0]));

  int calls = 0;
  auto twice = [&](const char* name, auto work) {
    calls++;
    printf("%s %g\n", name, (double)work(work(1)));
  };
  twice("triple", [](auto x) { return 3 * x; });
  twice("half", [=](auto x) { return x / 2.0 + calls; });
  std::vector<int> items = {5, 1, 4, 2, 3};
  std::partial_sort(items.begin(), items.begin() + 2, items.end(), [](const auto& a, const auto& b) { return a > b; });
  printf("%d %d %d %d\n", calls, items[0], items[1], Counter().plus(2));

  Options options = {.height = 2, .name = "named"};
  printf("%d %d %g %s\n", options.width, options.height, options.scale, options.name);
  Colour colour = {'c', {{1, 2, 3}}};
  colour.parts[1] += colour.b;
  timer.ticks = sizeof colour;
  printf("%g %d\n", colour.g, timer.ticks);

  for (double x : {0.0, -0.75, 1.0, 1023.9999999999999, 1e308, 5e-324}) {
    int exponent;
    double fraction = frexp(x, &exponent);
    printf("%.17g %d\n", fraction, exponent);
  }
}
