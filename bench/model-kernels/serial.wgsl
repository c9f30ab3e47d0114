// One invocation sorts by insertion.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
  for (var next = 0u; next < arrayLength(&out); next++) {
    let item = input[next];
    var at = next;
    while (at > 0u && out[at - 1u] > item) {
      out[at] = out[at - 1u];
      at--;
    }
    out[at] = item;
  }
}
