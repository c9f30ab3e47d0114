// A Walsh transform in workgroup memory: strided accesses with bank conflicts, between barriers.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<workgroup> tile: array<u32, 512>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  tile[2u * lane] = input[id.x];
  for (var stride = 1u; stride < 512u; stride *= 2u) {
    workgroupBarrier();
    let low = 2u * lane - lane % stride;
    let a = tile[low];
    let b = tile[low + stride];
    tile[low] = a + b;
    tile[low + stride] = a - b;
  }
  workgroupBarrier();
  out[id.x] = tile[lane];
}
