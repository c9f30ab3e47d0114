// The functions that are dear on a CPU.
@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = input[id.x];
  var sum = 0.0;
  for (var k = 1.0; k <= 16.0; k += 1.0) {
    sum += sin(k * x) * exp(-x * k) + log(x + k) * cos(x / k) + pow(k, x);
  }
  out[id.x] = tanh(sum / 100.0);
}
