// One invocation counts every sample, so it needs no atomics.
@group(0) @binding(0) var<storage> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<u32, 256>;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0u; i < arrayLength(&samples); i++) {
    let word = samples[i];
    bins[((word & 255) + ((word >> 8) & 255) + ((word >> 16) & 255) + (word >> 24)) / 4]++;
  }
}
