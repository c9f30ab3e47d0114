// Each lane runs a program of its own, on a stack of its own.
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var stack: array<u32, 8>;
  var top = 1u;
  for (var at = 0u; at < 64u; at++) {
    let code = input[(id.x + at * 64u) % arrayLength(&input)];
    switch (code % 5u) {
      case 0u, 1u: {
        if (top == 7u) { continue; }
        top++;
        stack[top] = code;
      }
      case 2u: { stack[top] = ~stack[top]; }
      case 3u: { stack[top] += stack[top - 1u]; }
      default: {
        if (top == 1u) { break; }
        top--;
        stack[top] ^= stack[top + 1u];
      }
    }
  }
  out[id.x] = stack[top];
}
