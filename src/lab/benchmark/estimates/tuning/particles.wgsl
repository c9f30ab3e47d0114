// Ages every particle.
struct Particle { position: vec4f, velocity: vec4f, colour: vec4f, age: f32 }
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(1) var<storage, read_write> ages: array<f32>;

@compute @workgroup_size(256)
fn structs(@builtin(global_invocation_id) id: vec3u) {
  particles[id.x].age += 0.01; // waste
}

@compute @workgroup_size(256)
fn arrays(@builtin(global_invocation_id) id: vec3u) {
  ages[id.x] += 0.01;
}
