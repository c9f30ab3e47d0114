// The test, and the buffers of every step. A list that is too long for one
// binding is filtered a segment at a time.
struct Segment { count: u32, used: u32 }
@group(0) @binding(0) var<uniform> segment: Segment;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@group(0) @binding(2) var<storage, read_write> kept: atomic<u32>;

// A mask survives if it has no bit in common with the characters used.
fn keep(mask: u32, used: u32) -> bool {
  return (mask & used) == 0u;
}
