// Each workgroup counts many samples into bins of its own, and adds them to
// the global ones once.
@group(0) @binding(0) var<storage> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, 256>;

var<workgroup> own_bins: array<atomic<u32>, 256>;

// The mean of a word's four bytes, which is most often near 128.
fn bin_of(sample: u32) -> u32 {
  return dot(unpack4xU8(sample), vec4(1)) / 4;
}

@compute @workgroup_size(256)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(num_workgroups) groups: vec3u,
) {
  for (var i = id.x; i < arrayLength(&samples); i += groups.x * 256) {
    let bin = bin_of(samples[i]);
    atomicAdd(&own_bins[bin], 1);
  }
  workgroupBarrier();
  atomicAdd(&bins[lane], atomicLoad(&own_bins[lane]));
}
