// C++ on the host: overloads, templates, classes, the order of destructors, lambdas and the library.
#include <algorithm>
#include <array>
#include <iomanip>
#include <iostream>
#include <limits>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

namespace shapes {
struct Point {
  float x = 1, y = 2;
  Point operator+(const Point &other) const { return {x + other.x, y + other.y}; }
  Point &operator*=(float factor) { x *= factor; y *= factor; return *this; }
};
ostream &operator<<(ostream &out, const Point &p) { return out << '(' << p.x << ", " << p.y << ')'; }
}

class Noisy {
 public:
  static int alive;
  explicit Noisy(string name);
  Noisy(const Noisy &other) : name(other.name + "'") { alive++; }
  ~Noisy() { cout << "~" << name << " "; alive--; }
  const string &label() const { return name; }
 private:
  string name;
};
int Noisy::alive = 0;
Noisy::Noisy(string name) : name(name) { alive++; }
Noisy make(const char *name) { Noisy made(name); return made; }
size_t length(Noisy copy) { return copy.label().size(); }

template <typename T, int N = 2> struct Stack {
  T items[N];
  int size;
  Stack() : size(0) {}
  void push(const T &item) { items[size++] = item; }
  T pop() { return items[--size]; }
};
template <class T> const char *kind(T) { return "value"; }
template <class T> const char *kind(T *) { return "pointer"; }
template <> const char *kind<char>(char) { return "char"; }
const char *kind(double) { return "double"; }
template <class T, size_t N> size_t count_of(T (&)[N]) { return N; }
template <int N> int factorial() { if constexpr (N == 0) return 1; else return N * factorial<N - 1>(); }
template <class F> int sum_of(int n, F f) { int sum = 0; for (int i = 0; i < n; i++) sum += f(i); return sum; }
constexpr int ceil_div(int a, int b) { return (a + b - 1) / b; }
template <class T> const T &larger(const T &a, const T &b) { return a < b ? b : a; }
enum class Mode { Slow, Fast };
void bump(int &value, int by = 1) { value += by; }

int main() {
  shapes::Point p, q{3, 4};
  p *= 1.5;
  cout << p + q << endl;
  {
    Noisy a("a"), b = make("b");
    cout << length(a) << endl;
    for (int i = 0; i < 2; i++) { Noisy c("c"); if (i) break; }
    vector<Noisy> many;
    many.reserve(2);
    many.push_back(b);
    cout << Noisy::alive << endl;
  }
  cout << Noisy::alive << "\n";
  Stack<string, 3> stack;
  stack.push("x");
  stack.push(to_string(1.5) + "y");
  cout << stack.pop() << stack.pop() << endl;
  int tiles[ceil_div(10, 4)] = {}, one = 1;
  bump(one);
  bump(tiles[1], 5);
  cout << kind(1) << kind(&one) << kind('c') << kind(1.0) << kind(1.0f) << count_of(tiles) << factorial<5>() << one << tiles[1] << endl;
  (one > 0 ? tiles[0] : tiles[2]) = 8;
  cout << larger(tiles[0], one) << endl;
  int calls = 0;
  auto scaled = [one, &calls](int i) { calls++; return i * one; };
  one = 100;
  cout << sum_of(4, scaled) << ' ' << calls << ' ' << static_cast<int>(Mode::Fast) << endl;

  vector<int> v = {5, 3, 9}, w(4, 7);
  v.push_back(1);
  w = v;
  sort(v.begin(), v.end(), [](int a, int b) { return a > b; });
  for (auto &x : w) x *= 2;
  for (int x : v) cout << setw(3) << x;
  cout << ' ' << accumulate(w.begin(), w.end(), 0) << ' ' << *max_element(w.begin(), w.end()) << ' ' << (v == w) << endl;
  vector<vector<float>> grid(2, vector<float>(3, 0.5f));
  grid[1][2] = 4;
  array<long, 3> three{1, 2, 3};
  cout << grid[0][2] << ' ' << grid[1][2] << ' ' << three.size() << three[2] << ' ' << std::max(2, 3) << std::min({4, 1, 6}) << endl;
  cout << 1.0 / 3 << ' ' << 1e10f << ' ' << fixed << setprecision(2) << 2.0 / 3 << ' ' << hex << 255 << dec << ' ' << boolalpha << true
       << left << setfill('.') << setw(5) << "ab" << '|' << endl;
  ostringstream text;
  text << numeric_limits<int>::max() << ' ' << numeric_limits<float>::lowest() << ' ' << numeric_limits<unsigned short>::max();
  cout << text.str().substr(0, 28) << endl;
  auto *numbers = new double[3]{1, 2};
  cout << numbers[1] + numbers[2] << endl;
  delete[] numbers;

  mt19937 engine(42);
  default_random_engine other;
  uniform_real_distribution<float> real(-1, 1);
  uniform_real_distribution<> wide(0, 10);
  uniform_int_distribution<int> die(1, 6);
  normal_distribution<float> bell(0, 2);
  cout << setprecision(5);
  for (int i = 0; i < 700; i++) engine();
  for (int i = 0; i < 3; i++) cout << real(engine) << ' ' << wide(engine) << ' ' << die(engine) << ' ' << bell(engine) << ' ' << die(other) << ' ' << real(other) << '\n';
}
