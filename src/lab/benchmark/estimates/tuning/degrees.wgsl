// Counts the edges that end at each vertex of a large graph.
@group(0) @binding(0) var<storage, read> ends: array<u32>;
@group(0) @binding(1) var<storage, read_write> degree: array<atomic<u32>>;

@compute @workgroup_size(256)
fn spread_out(@builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&degree[ends[id.x]], 1u); // waste
}
