// Thrust's vectors and its common algorithms. Work on single elements is a kernel. What combines or moves elements
// copies them to the host, and the result back.

namespace thrust {
using std::divides;
using std::equal_to;
using std::greater;
using std::less;
using std::make_pair;
using std::minus;
using std::multiplies;
using std::pair;
using std::plus;
#define __THRUST_FUNCTOR(name, result, ...) \
  template <class T> \
  struct name { \
    T operator()(__VA_ARGS__) const { return result; } \
  };
__THRUST_FUNCTOR(maximum, a < b ? b : a, T a, T b)
__THRUST_FUNCTOR(minimum, a < b ? a : b, T a, T b)
__THRUST_FUNCTOR(modulus, a % b, T a, T b)
__THRUST_FUNCTOR(negate, -a, T a)
__THRUST_FUNCTOR(square, a * a, T a)

template <class T>
struct __plain {
  typedef T type;
};
template <class T>
struct __plain<const T> {
  typedef T type;
};

template <class T>
struct device_reference {
  typedef typename __plain<T>::type Value;
  T* at;
  operator Value() const {
    Value value;
    cudaMemcpy(&value, at, sizeof(T), cudaMemcpyDeviceToHost);
    return value;
  }
  void operator=(const T& value) const { cudaMemcpy(at, &value, sizeof(T), cudaMemcpyHostToDevice); }
  void operator=(const device_reference& other) const { *this = (Value)other; }
  void operator+=(const T& value) const { *this = (Value) * this + value; }
  void operator-=(const T& value) const { *this = (Value) * this - value; }
  void operator*=(const T& value) const { *this = (Value) * this * value; }
};

#define __ITERATOR(Name, position) \
  auto operator*() const { return (*this)[0]; } \
  Name operator+(long by) const { \
    Name moved = *this; \
    moved.position += by; \
    return moved; \
  } \
  Name operator-(long by) const { return *this + -by; } \
  Name& operator+=(long by) { return *this = *this + by; } \
  Name& operator++() { return *this += 1; } \
  Name operator++(int) { return ++*this - 1; } \
  long operator-(const Name& other) const { return position - other.position; } \
  bool operator==(const Name& other) const { return position == other.position; } \
  bool operator!=(const Name& other) const { return position != other.position; } \
  bool operator<(const Name& other) const { return position < other.position; }

template <class T>
struct device_ptr {
  typedef typename __plain<T>::type value_type;
  T* raw;
  explicit device_ptr(T* raw = 0) : raw(raw) {}
  template <class U>
  device_ptr(const device_ptr<U>& other) : raw(other.raw) {}
  T* get() const { return raw; }
  device_reference<T> operator[](long index) const { return {raw + index}; }
  __ITERATOR(device_ptr, raw)
};
template <class T>
struct counting_iterator {
  typedef T value_type;
  T first;
  explicit counting_iterator(T first = 0) : first(first) {}
  T operator[](int index) const { return first + index; }
  __ITERATOR(counting_iterator, first)
};
template <class T>
struct constant_iterator {
  typedef T value_type;
  T value;
  int position = 0;
  explicit constant_iterator(T value) : value(value) {}
  T operator[](int index) const { return value; }
  __ITERATOR(constant_iterator, position)
};
template <class T>
counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}
template <class T>
constant_iterator<T> make_constant_iterator(T value) {
  return constant_iterator<T>(value);
}
template <class T>
device_ptr<T> device_pointer_cast(T* raw) {
  return device_ptr<T>(raw);
}
template <class T>
T* operator&(const device_reference<T>& element) {
  return element.at;
}
// What a kernel can index. Any iterator but a device_ptr stays as it is.
template <class It>
It raw_pointer_cast(It iterator) {
  return iterator;
}
template <class T>
T* raw_pointer_cast(device_ptr<T> pointer) {
  return pointer.raw;
}
template <class It>
long distance(It first, It last) {
  return last - first;
}

template <class It>
struct __traits {
  typedef typename It::value_type Value;
  static constexpr bool on_host = false;
};
template <class T>
struct __traits<T*> {
  typedef typename __plain<T>::type Value;
  static constexpr bool on_host = true;
};

template <class It>
auto __fetch(It first, long count) {
  std::vector<typename __traits<It>::Value> items;
  for (long i = 0; i < count; i++) items.push_back(first[i]);
  return items;
}
template <class T>
auto __fetch(device_ptr<T> first, long count) {
  std::vector<typename __plain<T>::type> items(count);
  cudaMemcpy(items.data(), first.raw, count * sizeof(T), cudaMemcpyDeviceToHost);
  return items;
}
template <class T, class Out>
Out __store(const std::vector<T>& items, Out target) {
  return std::copy(items.begin(), items.end(), target);
}
template <class T, class U>
device_ptr<U> __store(const std::vector<T>& items, device_ptr<U> target) {
  if constexpr (std::is_same_v<T, U>)
    cudaMemcpy(target.raw, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice);
  else
    __store(std::vector<U>(items.begin(), items.end()), target);
  return target + items.size();
}

template <class T>
struct device_vector {
  typedef T value_type;
  typedef device_ptr<T> iterator, const_iterator;
  typedef size_t size_type;
  T* items = 0;
  size_t count = 0;
  device_vector() {}
  explicit device_vector(size_t size, const T& value = T()) { resize(size, value); }
  device_vector(std::initializer_list<T> values) : device_vector(values.begin(), values.end()) {}
  device_vector(const device_vector& other) : device_vector(other.begin(), other.end()) {}
  template <class U>
  device_vector(const std::vector<U>& other) {
    hold(other);
  }
  template <class U>
  device_vector(U* first, U* last) {
    hold(__fetch(first, last - first));
  }
  template <class U>
  device_vector(device_ptr<U> first, device_ptr<U> last) {
    hold(__fetch(first, last - first));
  }
  ~device_vector() { cudaFree(items); }
  template <class U>
  void hold(const std::vector<U>& values) {
    __remark("Lockstep has a plain version of Thrust, which does much on the host. Its times say nothing about Thrust.");
    if (values.size() != count) {
      cudaFree(items);
      cudaMalloc(&items, (count = values.size()) * sizeof(T));
    }
    __store(values, begin());
  }
  device_vector& operator=(const device_vector& other) {
    hold(__fetch(other.begin(), other.count));
    return *this;
  }
  size_t size() const { return count; }
  bool empty() const { return !count; }
  iterator data() const { return iterator(items); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + count; }
  device_reference<T> operator[](size_t index) const { return data()[index]; }
  device_reference<T> front() const { return data()[0]; }
  device_reference<T> back() const { return data()[count - 1]; }
  void resize(size_t size, const T& value = T()) {
    std::vector<T> values = __fetch(begin(), count);
    values.resize(size, value);
    hold(values);
  }
  void push_back(const T& value) { resize(count + 1, value); }
  void clear() { resize(0); }
  void swap(device_vector& other) {
    std::swap(items, other.items);
    std::swap(count, other.count);
  }
};
template <class T>
struct host_vector : std::vector<T> {
  host_vector() {}
  explicit host_vector(size_t size, const T& value = T()) : std::vector<T>(size, value) {}
  host_vector(std::initializer_list<T> values) : std::vector<T>(values) {}
  host_vector(const std::vector<T>& other) : std::vector<T>(other) {}
  host_vector(const device_vector<T>& other) : host_vector(other.begin(), other.end()) {}
  template <class U>
  host_vector(U* first, U* last) : std::vector<T>(first, last) {}
  host_vector(device_ptr<T> first, device_ptr<T> last) : std::vector<T>(__fetch(first, last - first)) {}
};

template <class F, class... Items>
__global__ void thrust_for_each(int count, F visit, Items... items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) visit(items[i]...);
}
template <class F, class Out, class... Items>
__global__ void thrust_transform(int count, F map, Out target, Items... items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) target[i] = map(items[i]...);
}
template <class F, class Out, class... Its>
Out __map(long count, F map, Out target, Its... sources) {
  if constexpr (__traits<Out>::on_host) {
    for (long i = 0; i < count; i++) target[i] = map(sources[i]...);
  } else if (count)
    thrust_transform<<<(count + 255) / 256, 256>>>(count, map, raw_pointer_cast(target), raw_pointer_cast(sources)...);
  return target + count;
}
// A function's values on the host, worked out where its arguments are.
template <class V, class It, class F>
std::vector<V> __mapped(It first, It last, F map) {
  std::conditional_t<__traits<It>::on_host, std::vector<V>, device_vector<V>> values(last - first);
  __map(last - first, map, values.begin(), first);
  return __fetch(values.begin(), values.size());
}
template <class It, class F>
F __for_host(F combine) {
  if (sizeof(F) > 1 && !__traits<It>::on_host) __refuse("this algorithm of Thrust with a function that holds values of its own");
  return combine;
}

template <class It, class F>
It for_each(It first, It last, F visit) {
  if constexpr (__traits<It>::on_host)
    std::for_each(first, last, visit);
  else if (last - first)
    thrust_for_each<<<(last - first + 255) / 256, 256>>>(last - first, visit, raw_pointer_cast(first));
  return last;
}
template <class It, class Out, class F>
Out transform(It first, It last, Out target, F map) {
  return __map(last - first, map, target, first);
}
template <class It, class Other, class Out, class F>
Out transform(It first, It last, Other other, Out target, F map) {
  return __map(last - first, map, target, first, other);
}
template <class It, class F>
void generate(It first, It last, F make) {
  __map(last - first, make, first);
}
template <class It, class V>
void fill(It first, It last, V value) {
  __store(std::vector<typename __traits<It>::Value>(last - first, value), first);
}
template <class It, class V = int>
void sequence(It first, It last, V start = 0, V step = 1) {
  std::vector<V> items(last - first);
  for (size_t i = 0; i < items.size(); i++) items[i] = start + (V)i * step;
  __store(items, first);
}
template <class It, class V>
void replace(It first, It last, V old, V value) {
  auto items = __fetch(first, last - first);
  std::replace(items.begin(), items.end(), old, value);
  __store(items, first);
}
template <class It, class Out>
Out copy(It first, It last, Out target) {
  return __store(__fetch(first, last - first), target);
}
template <class It, class Out>
Out copy_n(It first, long count, Out target) {
  return __store(__fetch(first, count), target);
}

// Floats are added in pairs, as on a GPU. One running sum would lose far more digits.
template <class V, class T, class F>
V __in_pairs(const T* items, size_t count, F& combine) {
  if (count == 1) return *items;
  return combine(__in_pairs<V>(items, count / 2, combine), __in_pairs<V>(items + count / 2, count - count / 2, combine));
}
template <class It, class V, class F>
V reduce(It first, It last, V start, F combine) {
  auto items = __fetch(first, last - first);
  F checked = __for_host<It>(combine);
  return items.empty() ? start : (V)checked(start, __in_pairs<V>(items.data(), items.size(), checked));
}
template <class It, class V>
V reduce(It first, It last, V start) {
  return thrust::reduce(first, last, start, plus<V>());
}
template <class It>
auto reduce(It first, It last) {
  return thrust::reduce(first, last, (typename __traits<It>::Value)0);
}
template <class It, class Map, class V, class F>
V transform_reduce(It first, It last, Map map, V start, F combine) {
  auto values = __mapped<V>(first, last, map);
  return thrust::reduce(values.begin(), values.end(), start, __for_host<It>(combine));
}
template <class It, class Other, class V>
V inner_product(It first, It last, Other other, V start) {
  auto a = __fetch(first, last - first);
  auto b = __fetch(other, last - first);
  std::vector<V> products(a.size());
  __map(a.size(), multiplies<V>(), products.begin(), a.begin(), b.begin());
  return thrust::reduce(products.begin(), products.end(), start);
}
template <class It, class F>
long count_if(It first, It last, F holds) {
  auto flags = __mapped<int>(first, last, holds);
  return flags.size() - std::count(flags.begin(), flags.end(), 0);
}

// Each half of a long run of floats is scanned on its own, for the same reason.
template <class T, class F>
void __scan(T* items, size_t count, F& combine) {
  if (count <= 256 || !std::is_floating_point_v<T>) {
    for (size_t i = 1; i < count; i++) items[i] = combine(items[i - 1], items[i]);
    return;
  }
  __scan(items, count / 2, combine);
  __scan(items + count / 2, count - count / 2, combine);
  for (size_t i = count / 2; i < count; i++) items[i] = combine(items[count / 2 - 1], items[i]);
}
template <class It, class Out, class F = plus<>>
Out inclusive_scan(It first, It last, Out target, F combine = F()) {
  auto items = __fetch(first, last - first);
  F checked = __for_host<It>(combine);
  __scan(items.data(), items.size(), checked);
  return __store(items, target);
}
template <class It, class Out, class V, class F = plus<>>
Out exclusive_scan(It first, It last, Out target, V start, F combine = F()) {
  auto items = __fetch(first, last - first);
  std::vector<V> shifted(items.begin(), items.end());
  shifted.insert(shifted.begin(), start);
  return thrust::inclusive_scan(shifted.begin(), shifted.end() - 1, target, __for_host<It>(combine));
}
template <class It, class Out>
Out exclusive_scan(It first, It last, Out target) {
  return thrust::exclusive_scan(first, last, target, (typename __traits<It>::Value)0);
}

template <class It, class Out, class F>
Out __select(It first, It last, Out target, F holds, bool wanted) {
  auto flags = __mapped<int>(first, last, holds);
  auto items = __fetch(first, last - first);
  size_t kept = 0;
  for (size_t i = 0; i < items.size(); i++)
    if ((bool)flags[i] == wanted) items[kept++] = items[i];
  items.shrink(kept);
  return __store(items, target);
}
template <class It, class Out, class F>
Out copy_if(It first, It last, Out target, F holds) {
  return __select(first, last, target, holds, true);
}
template <class It, class F>
It remove_if(It first, It last, F holds) {
  return __select(first, last, first, holds, false);
}
template <class It, class F = less<>>
void sort(It first, It last, F before = F()) {
  auto items = __fetch(first, last - first);
  std::stable_sort(items.begin(), items.end(), __for_host<It>(before));
  __store(items, first);
}
template <class It, class Values, class F = less<>>
void sort_by_key(It first, It last, Values values, F before = F()) {
  auto keys = __fetch(first, last - first);
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  F checked = __for_host<It>(before);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return checked(keys[a], keys[b]); });
  auto given = __fetch(values, keys.size());
  __store(__mapped<typename __traits<It>::Value>(order.begin(), order.end(), [&](int at) { return keys[at]; }), first);
  __store(__mapped<typename __traits<Values>::Value>(order.begin(), order.end(), [&](int at) { return given[at]; }), values);
}

// These are the host's algorithms, on a copy.
#define __ON_COPY(name, ...) \
  template <class It, class... A> \
  auto name(It first, It last, A... args) { \
    auto items = __fetch(first, last - first); \
    auto found = std::name(items.begin(), items.end(), args...); \
    return __VA_ARGS__; \
  }
__ON_COPY(count, found)
__ON_COPY(is_sorted, found)
__ON_COPY(find, first + (found - items.begin()))
__ON_COPY(min_element, first + (found - items.begin()))
__ON_COPY(max_element, first + (found - items.begin()))
__ON_COPY(unique, thrust::copy(items.begin(), found, first))
__ON_COPY(remove, thrust::copy(items.begin(), found, first))

// With thrust::device before its arguments, an algorithm takes plain pointers for the device's.
struct __device_policy {};
struct __host_policy {};
const __device_policy device;
const __host_policy host;
template <class T>
T __on_device(T value) {
  return value;
}
template <class T>
device_ptr<T> __on_device(T* raw) {
  return device_ptr<T>(raw);
}
#define __WITH_POLICY(name) \
  template <class... A> \
  auto name(__device_policy, A... args) { \
    return thrust::name(__on_device(args)...); \
  } \
  template <class... A> \
  auto name(__host_policy, A... args) { \
    return thrust::name(args...); \
  }
__WITH_POLICY(for_each)
__WITH_POLICY(transform)
__WITH_POLICY(fill)
__WITH_POLICY(sequence)
__WITH_POLICY(copy)
__WITH_POLICY(reduce)
__WITH_POLICY(transform_reduce)
__WITH_POLICY(inner_product)
__WITH_POLICY(count)
__WITH_POLICY(count_if)
__WITH_POLICY(inclusive_scan)
__WITH_POLICY(exclusive_scan)
__WITH_POLICY(copy_if)
__WITH_POLICY(sort)
__WITH_POLICY(sort_by_key)
__WITH_POLICY(min_element)
__WITH_POLICY(max_element)
}
