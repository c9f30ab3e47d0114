// <algorithm> and <numeric>. An iterator is a pointer.

namespace std {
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
template <class T, class Out>
Out copy(T* first, T* last, Out target) {
  while (first < last) *target++ = *first++;
  return target;
}
template <class T, class Out, class F>
Out transform(T* first, T* last, Out target, F map) {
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
void stable_sort(T* first, T* last, F before) {
  T* spare = new T[last - first];
  __merge_sort(first, last, spare, before);
  delete[] spare;
}
// Quicksort around a median of three, down to 16 items. That leaves equal items in the order of GCC's library.
template <class T, class F>
void __split(T* first, T* last, int depth, F& before) {
  while (last - first > 16 && depth--) {
    T *low = first + 1, *high = last - 1, *middle = first + (last - first) / 2;
    if (before(*low, *middle))
      swap(*first, *(before(*middle, *high) ? middle : before(*low, *high) ? high : low));
    else
      swap(*first, *(before(*low, *high) ? low : before(*middle, *high) ? high : middle));
    for (;; swap(*low++, *high--)) {
      while (before(*low, *first)) low++;
      while (before(*first, *high)) high--;
      if (low >= high) break;
    }
    __split(low, last, depth, before);
    last = low;
  }
  if (last - first > 16) return stable_sort(first, last, before);
  for (T* next = first + 1; next < last; next++)
    for (T* item = next; item > first && before(*item, item[-1]); item--) swap(*item, item[-1]);
}
template <class T, class F>
void sort(T* first, T* last, F before) {
  __split(first, last, 2 * (31 - __builtin_clz(last - first)), before);
}
template <class T>
void sort(T* first, T* last) {
  sort(first, last, less<T>());
}
template <class T>
void stable_sort(T* first, T* last) {
  stable_sort(first, last, less<T>());
}
// A whole sort leaves one of the orders that these two allow.
template <class T, class... F>
void partial_sort(T* first, T* middle, T* last, F... before) {
  sort(first, last, before...);
}
template <class T, class... F>
void nth_element(T* first, T* nth, T* last, F... before) {
  sort(first, last, before...);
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

template <class T, class U, class Out, class F>
Out transform(T* first, T* last, U* other, Out target, F map) {
  while (first < last) *target++ = map(*first++, *other++);
  return target;
}
template <class T, class Out, class F>
Out copy_if(T* first, T* last, Out target, F holds) {
  for (; first < last; first++)
    if (holds(*first)) *target++ = *first;
  return target;
}
template <class T, class F>
void generate_n(T* first, size_t count, F make) {
  generate(first, first + count, make);
}
template <class T, class F>
T* find_if(T* first, T* last, F holds) {
  while (first < last && !holds(*first)) first++;
  return first;
}
template <class T, class F>
bool any_of(T* first, T* last, F holds) {
  return find_if(first, last, holds) < last;
}
template <class T, class F>
bool none_of(T* first, T* last, F holds) {
  return !any_of(first, last, holds);
}
template <class T, class F>
T* remove_if(T* first, T* last, F holds) {
  return copy_if(first, last, first, [&](T& item) { return !holds(item); });
}
template <class T, class V>
T* remove(T* first, T* last, V value) {
  return remove_if(first, last, [&](T& item) { return item == value; });
}
template <class T, class V>
void replace(T* first, T* last, V old, V value) {
  for (; first < last; first++)
    if (*first == old) *first = value;
}
template <class T>
T* unique(T* first, T* last) {
  T* end = first;
  for (T* item = first; item < last; item++)
    if (end == first || !(end[-1] == *item)) *end++ = *item;
  return end;
}
template <class T, class U, class F>
bool equal(T* first, T* last, U* other, F same) {
  while (first < last)
    if (!same(*first++, *other++)) return false;
  return true;
}
template <class T, class F>
T* min_element(T* first, T* last, F before) {
  T* best = first;
  for (; first < last; first++)
    if (before(*first, *best)) best = first;
  return best;
}
template <class T, class F>
T* max_element(T* first, T* last, F before) {
  return min_element(first, last, [&](T& a, T& b) { return before(b, a); });
}
template <class T>
pair<T*, T*> minmax_element(T* first, T* last) {
  return {min_element(first, last), min_element(first, last, [](T& a, T& b) { return !(a < b); })};
}
template <class T, class V>
T* upper_bound(T* first, T* last, const V& value) {
  while (first < last) {
    T* middle = first + (last - first) / 2;
    if (value < *middle)
      last = middle;
    else
      first = middle + 1;
  }
  return first;
}
template <class T, class V>
bool binary_search(T* first, T* last, const V& value) {
  first = lower_bound(first, last, value);
  return first < last && !(value < *first);
}
template <class T, class U>
U* inclusive_scan(T* first, T* last, U* target) {
  return partial_sum(first, last, target);
}
template <class T, class U, class V>
U* exclusive_scan(T* first, T* last, U* target, V sum) {
  while (first < last) {
    V next = sum + *first++;
    *target++ = sum;
    sum = next;
  }
  return target;
}
template <class T>
struct reverse_iterator {
  T* after;
  T* base() const { return after; }
  T& operator*() const { return after[-1]; }
  T* operator->() const { return after - 1; }
  reverse_iterator& operator++() { return *this = {after - 1}; }
  reverse_iterator operator++(int) { return {after--}; }
  bool operator!=(const reverse_iterator& other) const { return after != other.after; }
};
// An algorithm that goes backwards works on the items turned round, and then turns them back.
#define __BACKWARDS(name) \
  template <class T, class... A> \
  void name(reverse_iterator<T> first, reverse_iterator<T> last, A... args) { \
    reverse(last.after, first.after); \
    name(last.after, first.after, args...); \
    reverse(last.after, first.after); \
  }
__BACKWARDS(sort)
__BACKWARDS(iota)
template <class C>
struct back_insert_iterator {
  C* items;
  back_insert_iterator& operator*() { return *this; }
  back_insert_iterator& operator++(int) { return *this; }
  void operator=(const typename C::value_type& value) { items->push_back(value); }
};
template <class C>
back_insert_iterator<C> back_inserter(C& items) {
  return {&items};
}
}
