// Mixes each item modulo a prime.
@group(0) @binding(0) var<uniform> prime: u32;
@group(0) @binding(1) var<storage, read> items: array<u32>;
@group(0) @binding(2) var<storage, read_write> mixed: array<u32>;

@compute @workgroup_size(256)
fn by_uniform(@builtin(global_invocation_id) id: vec3u) {
  var x = items[id.x];
  for (var k = 0u; k < 64u; k++) {
    x = (x * x + k) % prime; // waste
  }
  mixed[id.x] = x;
}

@compute @workgroup_size(256)
fn by_constant(@builtin(global_invocation_id) id: vec3u) {
  var x = items[id.x];
  for (var k = 0u; k < 64u; k++) { x = (x * x + k) % 65521u; }
  mixed[id.x] = x;
}
