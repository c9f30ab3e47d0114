// WebGPU skips an indirect dispatch that has too many workgroups along one
// dimension. So its counts are folded into a rectangle first.
@group(0) @binding(0) var<storage> asked: array<u32, 3>;
@group(0) @binding(1) var<storage, read_write> folded: array<u32, 3>;
@group(0) @binding(2) var<storage, read_write> grid: vec3u;

const LONGEST_SIDE = 65535u;

@compute @workgroup_size(1)
fn fold() {
  grid = vec3u(asked[0], asked[1], asked[2]);
  let workgroups = grid.x * grid.y * grid.z;
  let rows = workgroups / LONGEST_SIDE + 1;
  folded = array((workgroups + rows - 1) / rows, rows, 1);
}
