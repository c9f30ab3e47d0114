// The pressure after as many sweeps, found straight from the flow.
// However you speed up the solver, it should agree with this. The
// forces are up to you.

@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> flow: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> pressure: array<f32>;
@group(0) @binding(3) var<storage, read_write> new_pressure: array<f32>;

@compute @workgroup_size(64)
fn sweep(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= n * n) { return; }
  let left = i / n * n + (i + n - 1) % n;
  let right = i / n * n + (i + 1) % n;
  let up = (i + n * n - n) % (n * n);
  let down = (i + n) % (n * n);
  let outflow = (flow[right].x - flow[left].x + flow[down].y - flow[up].y) / 2;
  new_pressure[i] = (pressure[left] + pressure[right] + pressure[up] + pressure[down] - outflow) / 4;
}
