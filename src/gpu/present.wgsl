// Copies a buffer of RGBA words to the screen: one triangle covers it, and each pixel fetches its own word.
@group(0) @binding(0) var<storage, read> pixels: array<u32>;
override WIDTH: u32;

@vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment fn pixel(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(unpack4x8unorm(pixels[u32(at.y) * WIDTH + u32(at.x)]).rgb, 1.0);
}
