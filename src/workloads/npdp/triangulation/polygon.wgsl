// The polygon, counter-clockwise. The interval (i, j) is the part that the
// chord from vertex i to vertex j cuts off.

// Coordinates count from the polygon's own corner, on a grid 2³⁰ wide.
// Whole parts subtract exactly, so a short chord is as precise as a long
// one, however far the polygon lies from the origin.
struct Vertex {
  whole: vec2i,
  fraction: vec2f,
}

@group(1) @binding(0) var<storage, read> vertices: array<Vertex>;
// A bit for each i < j, which chords.wgsl sets where the chord lies inside
// the polygon.
@group(1) @binding(1) var<storage, read> allowed_bits: array<u32>;

// As a share of the polygon's width.
fn chord(i: u32, j: u32) -> vec2f {
  return (vec2f(vertices[j].whole - vertices[i].whole) + (vertices[j].fraction - vertices[i].fraction)) * 0x1p-30f;
}

fn chord_word(i: u32, j: u32) -> u32 {
  return i * ((sweep.points + 31u) / 32u) + j / 32u;
}

fn allowed(i: u32, j: u32) -> bool {
  return ((allowed_bits[chord_word(i, j)] >> (j % 32u)) & 1u) == 1u;
}
