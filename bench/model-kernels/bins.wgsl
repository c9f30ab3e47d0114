// Atomics on bins of the workgroup's own, and then on those that all share.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<atomic<u32>>;

var<workgroup> bins: array<atomic<u32>, 256>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let word = input[id.x];
  for (var shift = 0u; shift < 32u; shift += 8u) {
    atomicAdd(&bins[(word >> shift) & 255u], 1u);
  }
  workgroupBarrier();
  atomicAdd(&out[lane], atomicLoad(&bins[lane]));
}
