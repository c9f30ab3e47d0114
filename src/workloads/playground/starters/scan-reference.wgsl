// One invocation keeps a running total.
@group(0) @binding(0) var<storage> values: array<i32>;
@group(0) @binding(1) var<storage, read_write> sums: array<i32>;

@compute @workgroup_size(1)
fn main() {
  var total = 0;
  for (var i = 0u; i < arrayLength(&values); i++) {
    total += values[i];
    sums[i] = total;
  }
}
