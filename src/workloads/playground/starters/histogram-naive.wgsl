// Every sample is an atomic addition in global memory, to bins that all
// workgroups fight over.
@group(0) @binding(0) var<storage> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, 256>;

// The mean of a word's four bytes, which is most often near 128.
fn bin_of(sample: u32) -> u32 {
  return dot(unpack4xU8(sample), vec4(1)) / 4;
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&samples)) {
    let bin = bin_of(samples[id.x]);
    atomicAdd(&bins[bin], 1);
  }
}
