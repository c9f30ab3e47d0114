// The rules of the search, for every step of the ladder. An option is a
// mask with a bit for each item, QUADS vec4s long. An item's options lie in
// a linked list of windows, each of up to 32 slots, so one word can say
// which of them fit. An item's first window has the item's own number.

struct Rules {
  open: u32,    // The items to cover have the bits below this.
  fewest: u32,  // Whether to branch on the item with the fewest options.
  windows: u32,
}
struct Window { slots: u32, next: u32 }
@group(0) @binding(0) var<uniform> rules: Rules;
@group(0) @binding(1) var<storage, read> masks: array<vec4u>;
@group(0) @binding(2) var<storage, read> windows: array<Window>;

// Up to UNUSED items may stay uncovered. An option that only skips an item
// has this last bit, and `used` has it once no more may be skipped.
const SPARE = 0x80000000u;

var<private> used: array<vec4u, QUADS>;
var<private> skipped: u32;
var<private> tests: u32;

// The same slot of all windows lies side by side, so lanes that are in
// different windows still read the same few blocks.
fn mask_at(window: u32, place: u32) -> u32 {
  return (place * rules.windows + window) * QUADS;
}

fn fits(window: u32, place: u32) -> bool {
  let at = mask_at(window, place);
  var clash = vec4u();
  for (var quad = 0u; quad < QUADS; quad++) { clash |= masks[at + quad] & used[quad]; }
  return (clash.x | clash.y | clash.z | clash.w) == 0u;
}

// The filter: a bit for each slot of the window that does not meet `used`.
fn fitting(window: u32) -> u32 {
  let slots = windows[window].slots;
  var bits = 0u;
  for (var place = 0u; place < slots; place++) {
    bits |= u32(fits(window, place)) << place;
  }
  // The work done, in options tested. Reaching a window counts as 8 more.
  tests += slots + 8u;
  return bits;
}

// Takes an option, or takes it back.
fn toggle(slot: u32, taking: bool) {
  let at = mask_at(slot / 32u, slot % 32u);
  for (var quad = 0u; quad < QUADS; quad++) { used[quad] ^= masks[at + quad]; }
  if (UNUSED > 1u && masks[at + QUADS - 1u].w >= SPARE) {
    skipped = select(skipped - 1u, skipped + 1u, taking);
    let spare = select(0u, SPARE, skipped == UNUSED);
    used[QUADS - 1u].w = (used[QUADS - 1u].w & ~SPARE) | spare;
  }
}

fn first_uncovered() -> u32 {
  var item = rules.open;
  for (var quad = 0u; quad < QUADS; quad++) {
    // A word with no zero gives all ones here, and loses every min.
    let places = firstTrailingBit(~used[quad]) | vec4u(0u, 32u, 64u, 96u);
    let place = min(min(places.x, places.y), min(places.z, places.w));
    item = min(item, select(item, quad * 128u + place, place < 128u));
  }
  return item;
}

// How many options of an item still fit. It stops counting at `limit`.
fn options_left(item: u32, limit: u32) -> u32 {
  var count = 0u;
  var window = item;
  loop {
    count += countOneBits(fitting(window));
    window = windows[window].next;
    if (window == 0u || count >= limit) { break; }
  }
  return count;
}

// The item to branch on, or rules.open once all are covered. A node tries
// only the options of one item, so no combination is reached twice.
fn next_item() -> u32 {
  var best = first_uncovered();
  if (rules.fewest == 0u) { return best; }
  var least = 0xffffffffu;
  for (var item = best; item < rules.open && least > 1u; item++) {
    if (((used[item / 128u][item / 32u % 4u] >> (item % 32u)) & 1u) != 0u) { continue; }
    let count = options_left(item, least);
    if (count < least) {
      least = count;
      best = item;
    }
  }
  return best;
}
