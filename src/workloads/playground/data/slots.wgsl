// Finds a buffer's scalars among its padding. A slot is a word's index
// times four, plus the kind of its scalar.
struct Shape { scalars: u32, head: u32, element: u32, stride: u32 }

@group(1) @binding(0) var<uniform> shape: Shape;
@group(1) @binding(1) var<storage> slots: array<u32>;

const LANES = 256u;
const FLOAT = 1u;
const SIGN = 0x80000000u;

struct Slot { word: u32, kind: u32 }

fn slot_of(k: u32) -> Slot {
  var entry = k;
  var start = 0u;
  if (k >= shape.head) {
    let index = (k - shape.head) / shape.element;
    entry = k - index * shape.element;
    start = index * shape.stride;
  }
  return Slot(start + (slots[entry] >> 2), slots[entry] & 3);
}
