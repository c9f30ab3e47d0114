// Each invocation counts a stretch of the samples by itself, and then adds
// its counts to the bins.
@group(0) @binding(0) var<storage> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, 256>;

const STRETCH = 4000u;

@compute @workgroup_size(16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var counts: array<u32, 256>;
  for (var i = id.x * STRETCH; i < min((id.x + 1) * STRETCH, arrayLength(&samples)); i++) {
    let word = samples[i];
    counts[((word & 255) + ((word >> 8) & 255) + ((word >> 16) & 255) + (word >> 24)) / 4]++;
  }
  for (var bin = 0; bin < 256; bin++) {
    atomicAdd(&bins[bin], counts[bin]);
  }
}
