// The parts of C++'s library that teaching programs use. An iterator is a pointer.

namespace std {
#define __USING(a, b, c, d) \
  using ::a; \
  using ::b; \
  using ::c; \
  using ::d;
__USING(size_t, ptrdiff_t, time_t, clock_t)
__USING(int8_t, int16_t, int32_t, int64_t)
__USING(uint8_t, uint16_t, uint32_t, uint64_t)
__USING(printf, fprintf, snprintf, sprintf)
__USING(puts, putchar, fflush, scanf)
__USING(malloc, calloc, realloc, free)
__USING(memcpy, memset, memcmp, memmove)
__USING(strlen, strcmp, strncmp, strcpy)
__USING(atoi, atof, strtol, strtod)
__USING(atol, atoll, strtoul, strtoull)
__USING(rand, srand, time, clock)
__USING(exit, abort, getenv, qsort)
__USING(abs, fabs, sqrt, cbrt)
__USING(pow, exp, exp2, expm1)
__USING(log, log2, log10, log1p)
__USING(sin, cos, tan, tanh)
__USING(asin, acos, atan, atan2)
__USING(sinh, cosh, erf, erfc)
__USING(floor, ceil, round, trunc)
__USING(fmod, fmin, fmax, hypot)
__USING(isnan, isinf, isfinite, fma)
__USING(sqrtf, expf, fabsf, powf)
__USING(lround, copysign, toupper, tolower)

__USING(strtof, logf, sinf, cosf)
__USING(FILE, fopen, fclose, fputs)
typedef long streamsize;

template <class A, class B>
struct is_same {
  static constexpr bool value = typeid(A*) == typeid(B*);
};
template <class T>
struct is_floating_point {
  static constexpr bool value = typeid(T) == typeid(float) || typeid(T) == typeid(double);
};
template <class A, class B>
constexpr bool is_same_v = is_same<A, B>::value;
template <class T>
constexpr bool is_floating_point_v = is_floating_point<T>::value;

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
T clamp(T value, T low, T high) {
  return value < low ? low : high < value ? high : value;
}
template <class T>
T&& move(T& value) {
  return (T&&)value;
}
template <class T>
void swap(T& a, T& b) {
  T held = (T&&)a;
  a = (T&&)b;
  b = (T&&)held;
}
template <class T>
struct less {
  bool operator()(const T& a, const T& b) const { return a < b; }
};
template <class T>
struct greater {
  bool operator()(const T& a, const T& b) const { return b < a; }
};
template <class T>
struct plus {
  T operator()(const T& a, const T& b) const { return a + b; }
};
template <class A, class B>
struct pair {
  A first;
  B second;
};
template <class A, class B>
pair<A, B> make_pair(A a, B b) {
  return {a, b};
}

template <class T>
struct numeric_limits {
  static constexpr bool is_integer = T(0.5) == 0, is_signed = T(-1) < 0;
  static constexpr T max() {
    if constexpr (is_integer)
      return ULLONG_MAX >> (64 - 8 * sizeof(T) + is_signed);
    else
      return sizeof(T) == 4 ? FLT_MAX : DBL_MAX;
  }
  static constexpr T lowest() { return is_signed ? -max() - is_integer : 0; }
  static constexpr T min() { return is_integer ? lowest() : T(sizeof(T) == 4 ? FLT_MIN : DBL_MIN); }
  static constexpr T epsilon() { return sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON; }
  static constexpr T infinity() { return INFINITY; }
  static constexpr T quiet_NaN() { return NAN; }
};

template <class T>
struct initializer_list {
  const T* items;
  size_t count;
  initializer_list(const T* items, size_t count) : items(items), count(count) {}
  const T* begin() const { return items; }
  const T* end() const { return items + count; }
  size_t size() const { return count; }
};

template <class T, class V>
void fill(T* first, T* last, const V& value) {
  for (V held = value; first < last; first++) *first = held;
}
template <class T, class V>
void fill_n(T* first, size_t count, const V& value) {
  fill(first, first + count, value);
}
template <class T, class V>
void iota(T* first, T* last, V value) {
  while (first < last) *first++ = value++;
}
template <class T, class F>
void generate(T* first, T* last, F make) {
  while (first < last) *first++ = make();
}
template <class T, class F>
void for_each(T* first, T* last, F visit) {
  while (first < last) visit(*first++);
}
template <class T, class U>
U* copy(T* first, T* last, U* target) {
  while (first < last) *target++ = *first++;
  return target;
}
template <class T, class U, class F>
U* transform(T* first, T* last, U* target, F map) {
  while (first < last) *target++ = map(*first++);
  return target;
}
template <class T, class V>
V accumulate(T* first, T* last, V sum) {
  while (first < last) sum = sum + *first++;
  return sum;
}
template <class T, class V, class F>
V accumulate(T* first, T* last, V sum, F add) {
  while (first < last) sum = add(sum, *first++);
  return sum;
}
template <class T, class U>
bool equal(T* first, T* last, U* other) {
  while (first < last)
    if (!(*first++ == *other++)) return false;
  return true;
}
template <class T, class V>
long count(T* first, T* last, const V& value) {
  long n = 0;
  while (first < last) n += *first++ == value;
  return n;
}
template <class T, class V>
T* find(T* first, T* last, const V& value) {
  while (first < last && !(*first == value)) first++;
  return first;
}
template <class T>
void reverse(T* first, T* last) {
  while (first < last) swap(*first++, *--last);
}
template <class T>
long distance(T* first, T* last) {
  return last - first;
}
template <class T>
T* min_element(T* first, T* last) {
  T* best = first;
  for (; first < last; first++)
    if (*first < *best) best = first;
  return best;
}
template <class T>
T* max_element(T* first, T* last) {
  T* best = first;
  for (; first < last; first++)
    if (*best < *first) best = first;
  return best;
}
template <class T>
bool is_sorted(T* first, T* last) {
  for (; first + 1 < last; first++)
    if (first[1] < first[0]) return false;
  return true;
}
template <class T, class F>
void __merge_sort(T* first, T* last, T* spare, F& before) {
  if (last - first < 2) return;
  T *middle = first + (last - first) / 2, *right = middle;
  __merge_sort(first, middle, spare, before);
  __merge_sort(middle, last, spare, before);
  for (T* end = copy(first, middle, spare); spare < end; first++)
    *first = *(right < last && before(*right, *spare) ? right++ : spare++);
}
template <class T, class F>
void sort(T* first, T* last, F before) {
  T* spare = new T[last - first];
  __merge_sort(first, last, spare, before);
  delete[] spare;
}
template <class T>
void sort(T* first, T* last) {
  sort(first, last, less<T>());
}
template <class T, class F>
void stable_sort(T* first, T* last, F before) {
  sort(first, last, before);
}
template <class T>
void stable_sort(T* first, T* last) {
  sort(first, last);
}
template <class T, class U>
U* copy_n(T* first, size_t count, U* target) {
  return copy(first, first + count, target);
}
template <class T, class U, class V>
V* merge(T* first, T* last, U* other, U* end, V* target) {
  while (first < last) *target++ = other < end && *other < *first ? *other++ : *first++;
  return copy(other, end, target);
}
template <class T, class U>
U* partial_sum(T* first, T* last, U* target) {
  for (auto sum = *first * 0; first < last;) *target++ = sum += *first++;
  return target;
}
template <class T, class U, class V>
V inner_product(T* first, T* last, U* other, V sum) {
  while (first < last) sum = sum + *first++ * *other++;
  return sum;
}
template <class T, class F>
long count_if(T* first, T* last, F holds) {
  long n = 0;
  while (first < last) n += !!holds(*first++);
  return n;
}
template <class T, class F>
bool all_of(T* first, T* last, F holds) {
  while (first < last)
    if (!holds(*first++)) return false;
  return true;
}
template <class T, class V>
T* lower_bound(T* first, T* last, const V& value) {
  while (first < last) {
    T* middle = first + (last - first) / 2;
    if (*middle < value)
      first = middle + 1;
    else
      last = middle;
  }
  return first;
}
template <class T>
T min(initializer_list<T> values) {
  return *min_element(values.begin(), values.end());
}
template <class T>
T max(initializer_list<T> values) {
  return *max_element(values.begin(), values.end());
}
template <class T, size_t N>
T* begin(T (&items)[N]) {
  return items;
}
template <class T, size_t N>
T* end(T (&items)[N]) {
  return items + N;
}
template <class C>
auto begin(C& items) {
  return items.begin();
}
template <class C>
auto end(C& items) {
  return items.end();
}
template <class T, size_t N>
constexpr size_t size(T (&items)[N]) {
  return N;
}

#define __SEQUENCE(T, count) \
  typedef T value_type, *iterator; \
  typedef const T* const_iterator; \
  typedef size_t size_type; \
  size_t size() const { return count; } \
  bool empty() const { return !count; } \
  __ELEMENTS(T, , count) \
  __ELEMENTS(const T, const, count)
#define __ELEMENTS(T, qualifier, count) \
  T* data() qualifier { return items; } \
  T* begin() qualifier { return items; } \
  T* end() qualifier { return items + count; } \
  T& operator[](size_t index) qualifier { return items[index]; } \
  T& front() qualifier { return items[0]; } \
  T& back() qualifier { return items[count - 1]; } \
  T& at(size_t index) qualifier { \
    if (index >= count) __throw(); \
    return items[index]; \
  }

template <class T, size_t N>
struct array {
  T items[N];
  __SEQUENCE(T, N)
  void fill(const T& value) { std::fill(begin(), end(), value); }
};

template <class T>
struct vector {
  T* items = 0;
  size_t count = 0, room = 0;
  __SEQUENCE(T, count)
  vector() {}
  explicit vector(size_t size) { resize(size); }
  vector(size_t size, const T& value) { resize(size, value); }
  vector(initializer_list<T> values) { append(values.begin(), values.end()); }
  vector(const vector& other) { append(other.begin(), other.end()); }
  vector(vector&& other) { swap(other); }
  template <class U>
  vector(U* first, U* last) {
    append(first, last);
  }
  ~vector() {
    clear();
    __release_array(items);
  }
  vector& operator=(const vector& other) {
    vector copied(other);
    swap(copied);
    return *this;
  }
  vector& operator=(vector&& other) {
    vector moved((vector&&)other);
    swap(moved);
    return *this;
  }
  bool operator==(const vector& other) const { return count == other.count && equal(begin(), end(), other.begin()); }
  bool operator!=(const vector& other) const { return !(*this == other); }
  size_t capacity() const { return room; }
  void swap(vector& other) {
    std::swap(items, other.items);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }
  void reserve(size_t wanted) {
    if (wanted <= room) return;
    T* larger = (T*)__allocate_array(wanted * sizeof(T));
    if (count) memcpy(larger, items, count * sizeof(T));
    __release_array(items);
    items = larger;
    room = wanted;
  }
  void push_back(const T& value) {
    if (count < room) {
      new (items + count++) T(value);
      return;
    }
    // The value may be one of the items, which are about to move.
    T held = value;
    reserve(room ? 2 * room : 1);
    push_back(held);
  }
  void push_back(T&& value) {
    if (count == room) reserve(room ? 2 * room : 1);
    new (items + count++) T((T&&)value);
  }
  template <class A>
  void emplace_back(const A& a) {
    push_back(T(a));
  }
  T* insert(const T* before, const T& value) { return insert(before, &value, &value + 1); }
  template <class U>
  T* insert(const T* before, U* first, U* last) {
    size_t at = before - items, old_count = count;
    vector added(first, last);
    append(added.begin(), added.end());
    reverse(items + at, items + old_count);
    reverse(items + old_count, end());
    reverse(items + at, end());
    return items + at;
  }
  T* erase(T* first, T* last) {
    shrink(copy(last, end(), first) - items);
    return first;
  }
  T* erase(T* item) { return erase(item, item + 1); }
  template <class A, class B>
  void emplace_back(A a, B b) {
    push_back(T(a, b));
  }
  template <class A, class B, class C>
  void emplace_back(A a, B b, C c) {
    push_back(T(a, b, c));
  }
  template <class U>
  void append(U* first, U* last) {
    if (count + (last - first) > room) reserve(count + max<size_t>(count, last - first));
    while (first < last) push_back(*first++);
  }
  void pop_back() { __destroy(items[--count]); }
  void clear() { shrink(0); }
  void shrink(size_t size) {
    for (size_t at = count; at > size;) __destroy(items[--at]);
    count = min(count, size);
  }
  void resize(size_t size, const T& value) {
    shrink(size);
    reserve(size);
    for (size_t at = count; at < size; at++) new (items + at) T(value);
    count = size;
  }
  void resize(size_t size) {
    shrink(size);
    reserve(size);
    for (size_t at = count; at < size; at++) new (items + at) T();
    count = size;
  }
  void assign(size_t size, const T& value) {
    clear();
    resize(size, value);
  }
};

struct string {
  // It always ends with a 0.
  vector<char> text;
  static const size_t npos = -1;
  string(const char* given = "") : text(given, given + strlen(given) + 1) {}
  string(size_t count, char character) : text(count, character) { text.push_back(0); }
  const char* c_str() const { return text.data(); }
  const char* data() const { return text.data(); }
  size_t size() const { return text.size() - 1; }
  size_t length() const { return size(); }
  bool empty() const { return !size(); }
  char* begin() const { return text.items; }
  char* end() const { return text.items + size(); }
  char& operator[](size_t index) const { return text.items[index]; }
  void push_back(char character) {
    text.back() = character;
    text.push_back(0);
  }
  string& operator+=(char character) {
    push_back(character);
    return *this;
  }
  string& operator+=(string other) {
    for (char character : other) push_back(character);
    return *this;
  }
  string& append(const string& other) { return *this += other; }
  int compare(const string& other) const { return strcmp(c_str(), other.c_str()); }
  size_t find(const string& part, size_t from = 0) const {
    char* at = strstr(c_str() + from, part.c_str());
    return at ? at - begin() : npos;
  }
  string substr(size_t from, size_t count = npos) const {
    string part;
    for (; count && from < size(); count--) part += text[from++];
    return part;
  }
};
string operator+(const string& a, const string& b) {
  string sum = a;
  sum += b;
  return sum;
}
string operator+(const string& a, char b) {
  string sum = a;
  sum += b;
  return sum;
}
bool operator==(const string& a, const string& b) { return a.compare(b) == 0; }
bool operator!=(const string& a, const string& b) { return a.compare(b) != 0; }
bool operator<(const string& a, const string& b) { return a.compare(b) < 0; }
template <class T>
string to_string(T value) {
  char text[400];
  if (T(0.5) != 0)
    sprintf(text, "%f", (double)value);
  else
    sprintf(text, T(-1) < 0 ? "%ld" : "%lu", (long)value);
  return text;
}
int stoi(const string& text) { return atoi(text.c_str()); }
long stol(const string& text) { return atol(text.c_str()); }
unsigned long stoul(const string& text) { return atol(text.c_str()); }
float stof(const string& text) { return atof(text.c_str()); }
double stod(const string& text) { return atof(text.c_str()); }

struct exception {
  exception(const string& message) {}
  const char* what() const { return ""; }
};
typedef exception runtime_error, invalid_argument, logic_error, out_of_range;

struct __manipulator {
  char what;
  int value;
};
const __manipulator endl = {'n'}, flush = {}, fixed = {'f', 'f'}, scientific = {'f', 'e'}, defaultfloat = {'f', 'g'},
                    left = {'l', 1}, right = {'l', 0}, dec = {'b', 'd'}, hex = {'b', 'x'}, oct = {'b', 'o'},
                    boolalpha = {'a', 1}, noboolalpha = {'a', 0}, showpoint = {'#', '#'}, noshowpoint = {'#', '-'},
                    showpos = {'+', '+'}, noshowpos = {'+', '-'};
__manipulator setw(int width) { return {'w', width}; }
__manipulator setprecision(int digits) { return {'p', digits}; }
__manipulator setfill(char character) { return {'c', character}; }

// With no file, it gathers what is written, as an ostringstream does.
struct ostream {
  FILE* file;
  vector<char> gathered;
  int least_width = 0, digits = 6;
  char filler = ' ', float_style = 'g', base = 'd';
  // Flags for printf, where a '-' does nothing.
  char point_flag = '-', sign_flag = '-';
  bool pads_right = false, names_bools = false;
  explicit ostream(FILE* file = 0) : file(file) {}
  explicit ostream(const string& path, int mode = 0) { open(path); }
  void open(const string& path, int mode = 0) { file = fopen(path.c_str(), "w"); }
  bool is_open() const { return true; }
  explicit operator bool() const { return true; }
  void close() {}
  void write(const char* bytes, size_t count) { fwrite(bytes, 1, count, file); }
  void setf(__manipulator change, int field = 0) { *this << change; }
  string str() const {
    string text;
    for (char character : gathered) text += character;
    return text;
  }
  int precision() const { return digits; }
  int precision(int wanted) {
    swap(digits, wanted);
    return wanted;
  }
  void width(int wanted) { least_width = wanted; }
  ostream& flush() { return *this; }
  void write(const char* text) {
    if (file)
      fputs(text, file);
    else
      while (*text) gathered.push_back(*text++);
  }
  void pad(int count) {
    char text[2] = {filler};
    while (count-- > 0) write(text);
  }
  ostream& operator<<(const char* text) {
    int padding = least_width ? least_width - (int)strlen(text) : 0;
    least_width = 0;
    if (!pads_right) pad(padding);
    write(text);
    if (pads_right) pad(padding);
    return *this;
  }
  ostream& integer(unsigned long value, char style) {
    char text[32], format[] = {'%', sign_flag, 'l', style, 0};
    sprintf(text, format, value);
    return *this << text;
  }
  ostream& operator<<(int value) { return integer(base == 'd' ? value : (long)(unsigned)value, base); }
  ostream& operator<<(long value) { return integer(value, base); }
  ostream& operator<<(long long value) { return integer(value, base); }
  ostream& operator<<(unsigned long value) { return integer(value, base == 'd' ? 'u' : base); }
  ostream& operator<<(unsigned value) { return *this << (unsigned long)value; }
  ostream& operator<<(unsigned long long value) { return *this << (unsigned long)value; }
  ostream& operator<<(double value) {
    char text[512], format[] = {'%', point_flag, sign_flag, '.', '*', float_style, 0};
    snprintf(text, 512, format, digits, value);
    return *this << text;
  }
  ostream& operator<<(bool value) { return names_bools ? *this << (value ? "true" : "false") : *this << (int)value; }
  ostream& operator<<(char value) {
    char text[2] = {value};
    return *this << text;
  }
  ostream& operator<<(unsigned char value) { return *this << (char)value; }
  ostream& operator<<(const void* value) {
    char text[32];
    sprintf(text, value ? "%p" : "0", value);
    return *this << text;
  }
  ostream& operator<<(const string& value) { return *this << value.c_str(); }
  ostream& operator<<(__manipulator change) {
    switch (change.what) {
      case 'n':
        write("\n");
        break;
      case 'f':
        float_style = change.value;
        break;
      case 'l':
        pads_right = change.value;
        break;
      case 'b':
        base = change.value;
        break;
      case 'a':
        names_bools = change.value;
        break;
      case '#':
        point_flag = change.value;
        break;
      case '+':
        sign_flag = change.value;
        break;
      case 'w':
        least_width = change.value;
        break;
      case 'p':
        digits = change.value;
        break;
      case 'c':
        filler = change.value;
    }
    return *this;
  }
};
typedef ostream ostringstream, stringstream, ofstream;
namespace ios {
using std::fixed;
using std::scientific;
using std::showpoint;
using std::left;
using std::right;
const int in = 0, out = 0, binary = 0, trunc = 0, floatfield = 0;
void sync_with_stdio(bool) {}
}
namespace ios_base = ios;
ostream cout(stdout), cerr(stderr), clog(stderr);

struct istream {
  bool healthy = true;
  explicit operator bool() const { return healthy; }
  explicit istream() {}
  // No file can be opened for reading, and fopen tells the user so.
  explicit istream(const string& path, int mode = 0) { open(path); }
  void open(const string& path, int mode = 0) { healthy = fopen(path.c_str(), "r"); }
  void close() {}
  bool is_open() const { return healthy; }
  bool good() const { return healthy; }
  bool fail() const { return !healthy; }
  istream& read(char* target, size_t count) {
    healthy = healthy && fread(target, 1, count, stdin) == count;
    return *this;
  }
  int get() { return healthy ? getchar() : EOF; }
  template <class T>
  istream& operator>>(T& target) {
    if constexpr (T(0.5) != 0) {
      double value = 0;
      healthy = healthy && scanf("%lf", &value) == 1;
      if (healthy) target = value;
    } else {
      long value = 0;
      healthy = healthy && scanf("%ld", &value) == 1;
      if (healthy) target = value;
    }
    return *this;
  }
  istream& operator>>(char& target) {
    healthy = healthy && scanf(" %c", &target) == 1;
    return *this;
  }
  istream& operator>>(string& target) {
    char word[4096];
    healthy = healthy && scanf("%4095s", word) == 1;
    if (healthy) target = word;
    return *this;
  }
};
istream& getline(istream& from, string& line) {
  int character = from.get();
  from.healthy = character != EOF;
  for (line = ""; character != EOF && character != '\n'; character = from.get()) line += (char)character;
  return from;
}
typedef istream ifstream;
istream cin;

template <long Numerator, long Denominator = 1>
struct ratio {
  static constexpr long num = Numerator, den = Denominator;
};
typedef ratio<1, 1000> milli;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000000000> nano;

namespace chrono {
template <class Count, class Period = ratio<1>>
struct duration {
  typedef Period period;
  Count ticks;
  duration() : ticks(0) {}
  explicit duration(Count ticks) : ticks(ticks) {}
  template <class C, class P>
  duration(const duration<C, P>& other)
      : ticks((double)other.ticks * (P::num * Period::den) / (P::den * Period::num)) {}
  Count count() const { return ticks; }
  static duration zero() { return duration(); }
  duration& operator+=(const duration& other) {
    ticks += other.ticks;
    return *this;
  }
  duration operator+(const duration& other) const { return duration(ticks + other.ticks); }
  duration operator-(const duration& other) const { return duration(ticks - other.ticks); }
};
typedef duration<long, nano> nanoseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, milli> milliseconds;
typedef duration<long> seconds;
template <class To, class C, class P>
To duration_cast(const duration<C, P>& given) {
  return To(given);
}
struct __time_point {
  long ticks = 0;
  nanoseconds operator-(const __time_point& earlier) const { return nanoseconds(ticks - earlier.ticks); }
  nanoseconds time_since_epoch() const { return nanoseconds(ticks); }
};
struct steady_clock {
  typedef __time_point time_point;
  static time_point now() { return {__nanoseconds()}; }
};
typedef steady_clock high_resolution_clock, system_clock;
template <class Clock>
using time_point = __time_point;
}

// Engines and distributions give the numbers that they give with GCC's library.
struct random_device {
  unsigned operator()() {
    static unsigned count;
    return (__seconds() + count++) * 2654435761u;
  }
};
struct mt19937 {
  unsigned state[624];
  int at;
  static constexpr unsigned long min() { return 0; }
  static constexpr unsigned long max() { return UINT_MAX; }
  explicit mt19937(unsigned value = 5489) { seed(value); }
  void seed(unsigned value) {
    for (at = 0; at < 624; at++) {
      state[at] = value;
      value = 1812433253 * (value ^ value >> 30) + at + 1;
    }
    at = 0;
  }
  unsigned long operator()() {
    int next = at == 623 ? 0 : at + 1;
    unsigned joined = (state[at] & 0x80000000) | (state[next] & 0x7fffffff);
    unsigned word = state[at] = state[(at + 397) % 624] ^ joined >> 1 ^ (joined & 1 ? 0x9908b0df : 0);
    at = next;
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680;
    word ^= word << 15 & 0xefc60000;
    return word ^ word >> 18;
  }
};
struct default_random_engine {
  unsigned long state;
  static constexpr unsigned long min() { return 1; }
  static constexpr unsigned long max() { return 2147483646; }
  explicit default_random_engine(unsigned long value = 1) { seed(value); }
  void seed(unsigned long value) { state = value % 2147483647 ? value % 2147483647 : 1; }
  unsigned long operator()() { return state = state * 16807 % 2147483647; }
};
template <class T, class Engine>
T __canonical(Engine& engine) {
  T range = Engine::max() - Engine::min() + 1, sum = engine() - Engine::min();
  T value = sizeof(T) == 4 ? sum / range : (sum + T(engine() - Engine::min()) * range) / (range * range);
  return value < 1 ? value : 1 - numeric_limits<T>::epsilon() / 2;
}
template <class T = double>
struct uniform_real_distribution {
  T low, high;
  explicit uniform_real_distribution(T low = 0, T high = 1) : low(low), high(high) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    return __canonical<T>(engine) * (high - low) + low;
  }
};
template <class T = int>
struct uniform_int_distribution {
  T low, high;
  explicit uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max()) : low(low), high(high) {}
  template <class Engine>
  T operator()(Engine& engine) const {
    unsigned long count = (unsigned long)high - low + 1, range = Engine::max() - Engine::min();
    if (count - 1 > range) __throw();
    for (;;) {
      unsigned long drawn = engine() - Engine::min();
      if (count - 1 == range) return low + drawn;
      if (range == UINT_MAX && (unsigned)(drawn * count) >= (range + 1 - count) % count)
        return low + (drawn * count >> 32);
      if (range != UINT_MAX && drawn < range / count * count) return low + drawn / (range / count);
    }
  }
};
template <class T = double>
struct normal_distribution {
  T mean, deviation, saved;
  bool has_saved = false;
  explicit normal_distribution(T mean = 0, T deviation = 1) : mean(mean), deviation(deviation) {}
  template <class Engine>
  T operator()(Engine& engine) {
    has_saved = !has_saved;
    if (!has_saved) return saved * deviation + mean;
    T x, y, square;
    do {
      x = 2 * __canonical<T>(engine) - 1;
      y = 2 * __canonical<T>(engine) - 1;
      square = x * x + y * y;
    } while (square > 1 || square == 0);
    T scale = sqrt(-2 * log(square) / square);
    saved = x * scale;
    return y * scale * deviation + mean;
  }
};
}
