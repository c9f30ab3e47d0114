// Corners of C++ in which a compiler can be silently wrong. Each namespace is a case of its own.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

namespace case0 {
struct A {
  int x;
  A(int x = 3) : x(x) {}
  A& operator++() {
    x++;
    return *this;
  }
  A operator++(int) {
    A o = *this;
    x++;
    return o;
  }
  explicit operator bool() const { return x; }
};
void run() {
  A a[3];
  A b = a[0]++;
  ++a[1];
  if (b && !A(0)) printf("%d %d %d", a[0].x, b.x, a[1].x);
}
}  // namespace case0

namespace case1 {
int g = 1;
int f() {
  g += 10;
  return 2;
}
void run() {
  int y = g + f();
  printf("%d ", y);
  g = 1;
  y = g * 2 + f();
  printf("%d ", y);
  g = 1;
  g += f();
  printf("%d ", g);
  int a[3] = {0, 0, 0}, i = 0;
  a[i++] = 5;
  printf("%d %d", a[0], i);
}
}  // namespace case1

namespace case2 {
int f(int& c) { return ++c; }
void run() {
  int c = 0;
  printf("%d %d %d\n", c, f(c), c);
  c = 0;
  cout << c << f(c) << c;
  int v[3] = {c, f(c), c};
  printf(" %d %d %d", v[0], v[1], v[2]);
}
}  // namespace case2

namespace case4 {
void run() {
  size_t n = 5;
  int m = -1;
  printf("%d %zu %ld %d %f", m < n, n - 6, n * m, (char)200, 7 / 2 * 2.0);
  float f = 16777217;
  printf(" %f %d %u %lld", f, (int)3.999, (unsigned)4e9, (long long)-1e15);
}
}  // namespace case4

namespace case5 {
template <class T>
struct V {
  T* p;
  size_t n;
  V(size_t n) : p(new T[n]()), n(n) {}
  ~V() {
    delete[] p;
    puts("d");
  }
  V(const V&) = delete;
  V(V&& o) : p(o.p), n(o.n) { o.p = nullptr; }
  T& operator[](size_t i) { return p[i]; }
};
void run() {
  V<int> a(3);
  a[1] = 4;
  V<int> b(std::move(a));
  printf("%d %d\n", b[1], a.p == nullptr);
}
}  // namespace case5

namespace case6 {
struct S {
  S() { puts("c"); }
  S(const S&) { puts("copy"); }
  S(S&&) { puts("move"); }
  S& operator=(const S&) {
    puts("=");
    return *this;
  }
  S& operator=(S&&) {
    puts("=m");
    return *this;
  }
};
S f() { return S(); }
void run() {
  S a;
  S b = a;
  b = a;
  b = f();
  S c = std::move(a);
}
}  // namespace case6

namespace case7 {
void run() {
  vector<int> a = {1, 2, 3};
  vector<int> b = std::move(a);
  printf("%zu %zu", a.size(), b.size());
  vector<int> c(3, 1), d{3, 1};
  printf(" %zu %zu", c.size(), d.size());
  vector<float> e(4, 2);
  printf(" %g", e[3]);
  vector<bool> z(3, true);
  printf(" %d", (int)z[1]);
}
}  // namespace case7

namespace case8 {
void run() {
  string s = "abc";
  s += 'd';
  s = s + "e" + to_string(3);
  cout << s << s.size() << (s == "abcde3") << string(3, '-') << s[1] << endl;
  cout << setw(8) << 3.14159 << setw(4) << "x" << setprecision(3) << 1234.5678 << " " << 1e-5 << " " << 100000.0f << " "
       << (unsigned char)65 << " " << (short)7 << " " << 3L << scientific << 2.5;
}
}  // namespace case8

namespace case11 {
struct P {
  int x, y;
};
bool operator<(const P& a, const P& b) { return a.x < b.x; }
void run() {
  vector<P> v = {{3, 1}, {1, 2}, {2, 3}};
  sort(v.begin(), v.end());
  for (const auto& p : v) printf("%d", p.y);
  auto q = v;
  q[0].x = 9;
  printf("%d", v[0].x);
  pair<int, float> w = {1, 2.5f};
  printf("%g", w.second);
  P z{};
  P* n = new P{4, 5};
  printf("%d%d", z.x, n->y);
  delete n;
}
}  // namespace case11

namespace case13 {
static int n = 0;
struct T {
  T() { n++; }
  ~T() { n--; }
};
int f() {
  T a;
  {
    T b;
    if (n == 2) return n;
  }
  return 0;
}
void run() {
  printf("%d ", f());
  printf("%d", n);
  for (int i = 0; i < 3; i++) {
    T t;
    if (i == 1) continue;
    switch (i) {
      case 0: {
        T u;
        break;
      }
    }
  }
  printf("%d", n);
  T* p = new T[4];
  printf("%d", n);
  delete[] p;
  printf("%d", n);
}
}  // namespace case13

namespace case14 {
void run() {
  unsigned a = 3;
  int b = -5;
  long c = a + b;
  printf("%ld %d %d %u ", c, -5 >> 1, -5 % 3, a << 31);
  bool t = 5;
  t += 1;
  t &= 2;
  char ch = 127;
  ch++;
  printf("%d %d ", t, ch);
  int i = 7;
  i /= 0.5;
  i *= 1.5f;
  printf("%d ", i);
  unsigned short u = 65535;
  printf("%d %d", u + 1, ~u);
  float x = 1;
  x++;
  printf(" %g %d", x, 010 + 0x10 + 0b11);
}
}  // namespace case14

namespace case15 {
template <int N>
struct F {
  static const int v = N * F<N - 1>::v;
};
template <>
struct F<0> {
  static const int v = 1;
};
template <class T = float, bool B = true>
T z() {
  return B ? T(1.5) : T(2);
}
void run() { printf("%d %g %d", F<5>::v, z(), z<int, false>()); }
}  // namespace case15

namespace case16 {
void f(int) { puts("i"); }
void f(long) { puts("l"); }
void f(float) { puts("f"); }
void f(double) { puts("d"); }
void f(const char*) { puts("s"); }
void f(bool) { puts("b"); }
void g(int&) { puts("r"); }
void g(const int&) { puts("cr"); }
void run() {
  short s = 1;
  f(s);
  f('c');
  f(1.f);
  f(1L);
  f("x");
  f(1 > 0);
  int* p = 0;
  f(p);
  int i;
  g(i);
  g(1);
  g(s);
}
}  // namespace case16

namespace case17 {
void run() {
  int t = 0;
  auto add = [&](int x) { t += x; };
  auto cp = [=]() mutable { return ++t; };
  add(3);
  printf("%d ", cp());
  printf("%d %d", cp(), t);
  vector<int> v(3);
  generate(v.begin(), v.end(), rand);
  generate(v.begin(), v.end(), []() { return rand() % 100; });
  printf(" %d", v[2]);
}
}  // namespace case17

namespace case22 {
void run() {
  auto t0 = chrono::steady_clock::now();
  chrono::duration<double, milli> d = chrono::milliseconds(1500);
  chrono::duration<float> s = d;
  cout << d.count() << " " << s.count() << " " << chrono::duration_cast<chrono::seconds>(d).count() << " "
       << chrono::duration<double, micro>(d).count();
}
}  // namespace case22

namespace case24 {
template <class T>
class Box {
 public:
  Box(T v);
  T get() const;

 private:
  T v;
};
template <class T>
Box<T>::Box(T v) : v(v) {}
template <class T>
T Box<T>::get() const {
  return v;
}
void run() {
  Box<int> b(3);
  printf("%d", b.get());
}
}  // namespace case24

namespace case26 {
void run() {
  vector<int> v = {1, 2, 3};
  v.insert(v.begin() + 1, 9);
  v.erase(v.begin());
  for (auto it = v.begin(); it != v.end(); ++it) printf("%d", *it);
  vector<int>::iterator j = v.begin();
  printf("%d", *j);
}
}  // namespace case26

int main() {
  for (auto run :
       {case0::run, case1::run, case2::run, case4::run, case5::run, case6::run, case7::run, case8::run, case11::run,
        case13::run, case14::run, case15::run, case16::run, case17::run, case22::run, case24::run, case26::run}) {
    srand(1);
    run();
    puts("");
  }
}
