// A workgroup first copies its tile into workgroup memory, with a halo of
// one cell all round. Each value is then read from global memory about
// once, where step 1 asks for it five times.
const WIDTH = 32u;
const HEIGHT = 8u;
const ROW = WIDTH + 2u;
const CELLS = ROW * (HEIGHT + 2u);
var<workgroup> tile: array<f32, CELLS>;

@compute @workgroup_size(WIDTH, HEIGHT)
fn sweep(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (state.converged != 0u) { return; }
  let corner = id.xy - local.xy;
  for (var i = lane; i < CELLS; i += WIDTH * HEIGHT) {
    let cell = min(corner + vec2u(i % ROW, i / ROW), vec2u(plate.n + 1u));
    tile[i] = before[cell.y * plate.pitch + cell.x];
  }
  workgroupBarrier();

  if (max(id.x, id.y) >= plate.n) { return; }
  let mine = (local.y + 1u) * ROW + local.x + 1u;
  let neighbours = (tile[mine - ROW] + tile[mine + ROW])
    + (tile[mine - 1u] + tile[mine + 1u]);
  let at = (id.y + 1u) * plate.pitch + id.x + 1u;
  after[at] = relax(tile[mine], neighbours, source[at]);
}
