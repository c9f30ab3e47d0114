// Which chords lie inside the polygon. Testing each chord against each edge
// would cost as much as the table. Instead the host brings any one
// triangulation, and a thread looks out from one corner of one triangle:
// its cone of sight passes from triangle to triangle, and each vertex that
// it meets splits it in two.

// Crossing a side leads into a triangle, whose other sides lead on. A side
// of the polygon leads nowhere.
struct Crossing {
  apex: u32,
  right: u32,
  left: u32,
  // How many vertices lie behind this side.
  behind: u32,
}

struct Cone {
  crossing: u32,
  right: u32,
  left: u32,
}

const NOWHERE = 0xffffffffu;

// Three for each triangle, counter-clockwise.
@group(1) @binding(2) var<storage, read> crossings: array<Crossing>;
// Each coordinate exactly, as a whole number in 13-bit digits, the lowest
// first.
@group(1) @binding(3) var<storage, read> digits: array<vec2i>;
@group(1) @binding(4) var<uniform> digit_count: u32;
@group(1) @binding(5) var<storage, read_write> chord_bits: array<atomic<u32>>;

// The cross product in long arithmetic, column by column. Only its sign is
// kept.
fn exactly_left(a: u32, b: u32, c: u32) -> bool {
  var carry = 0;
  var lower_digits = 0;
  for (var column = 0u; column < 2u * digit_count - 1u; column++) {
    for (var p = max(column + 1u, digit_count) - digit_count; p <= min(column, digit_count - 1u); p++) {
      let u = digits[b * digit_count + p] - digits[a * digit_count + p];
      let v = digits[c * digit_count + column - p] - digits[a * digit_count + column - p];
      carry += u.x * v.y - u.y * v.x;
    }
    lower_digits |= carry & 0x1fff;
    carry >>= 13u;
  }
  return carry > 0 || (carry == 0 && lower_digits != 0);
}

// Whether c lies strictly left of the line from a to b. Floats decide,
// unless the result is within their error of zero. That error is f32's
// rounding, plus the fractions: each difference of whole parts is off by
// less than 1. Both bounds have room to spare.
fn is_left(a: u32, b: u32, c: u32) -> bool {
  let u = vec2f(vertices[b].whole - vertices[a].whole);
  let v = vec2f(vertices[c].whole - vertices[a].whole);
  let terms = u * v.yx;
  let rounding = 1e-6 * (abs(terms.x) + abs(terms.y));
  let dropped_fractions = 1.1 * dot(abs(u) + abs(v), vec2f(1.0)) + 4.0;
  if (abs(terms.x - terms.y) > rounding + dropped_fractions) {
    return terms.x > terms.y;
  }
  return exactly_left(a, b, c);
}

fn mark(eye: u32, seen: u32) {
  if (eye < seen) {
    atomicOr(&chord_bits[chord_word(eye, seen)], 1u << (seen % 32u));
  }
}

fn vertices_behind(crossing: u32) -> u32 {
  if (crossing == NOWHERE) {
    return 0u;
  }
  return crossings[crossing].behind;
}

@compute @workgroup_size(32)
fn find_chords(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&crossings)) {
    return;
  }
  let triangle = id.x - id.x % 3u;
  let eye = crossings[id.x].apex;
  let next = crossings[triangle + (id.x + 1u) % 3u];
  var cone = Cone(next.left, next.apex, crossings[triangle + (id.x + 2u) % 3u].apex);
  mark(eye, cone.right);
  mark(eye, cone.left);

  // The smaller half of a cone goes first, so no more than log₂ n halves
  // ever wait.
  var halves: array<Cone, 16>;
  var waiting_halves = 0u;
  while (cone.crossing != NOWHERE || waiting_halves > 0u) {
    if (cone.crossing == NOWHERE) {
      waiting_halves--;
      cone = halves[waiting_halves];
    }
    let ahead = crossings[cone.crossing];
    if (!is_left(eye, cone.right, ahead.apex)) {
      cone.crossing = ahead.left;
    } else if (!is_left(eye, ahead.apex, cone.left)) {
      cone.crossing = ahead.right;
    } else {
      mark(eye, ahead.apex);
      var later = Cone(ahead.left, ahead.apex, cone.left);
      cone = Cone(ahead.right, cone.right, ahead.apex);
      if (vertices_behind(cone.crossing) > vertices_behind(later.crossing)) {
        let larger = cone;
        cone = later;
        later = larger;
      }
      if (later.crossing != NOWHERE) {
        halves[waiting_halves] = later;
        waiting_halves++;
      }
    }
  }
}
