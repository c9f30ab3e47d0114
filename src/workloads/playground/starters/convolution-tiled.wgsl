// A workgroup loads its pixels once, with a halo two pixels wide, and blurs
// them from workgroup memory.

// blur is in percent. Below 0 it sharpens.
struct Settings { rows: i32, columns: i32, blur: i32 }

@group(0) @binding(0) var<storage> image: array<u32>;
@group(0) @binding(1) var<storage, read_write> filtered: array<u32>;
@group(0) @binding(2) var<uniform> settings: Settings;

const WEIGHTS = array(1, 4, 6, 4, 1);

// Past the edge, the nearest pixel stands in.
fn pixel(at: vec2i) -> u32 {
  let inside = clamp(at, vec2(0), vec2(settings.columns, settings.rows) - 1);
  return image[inside.y * settings.columns + inside.x];
}

fn blend(original: u32, weighted_sum: vec4i) -> u32 {
  let colour = vec4i(unpack4xU8(original));
  return pack4xU8Clamp(vec4u(max(colour + (weighted_sum / 256 - colour) * settings.blur / 100, vec4(0))));
}

const SIZE = vec2(32, 8);
const TILE = SIZE + 4;
var<workgroup> tile: array<array<u32, TILE.x>, TILE.y>;

@compute @workgroup_size(SIZE.x, SIZE.y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let corner = vec2i(group.xy) * SIZE;
  let lane = vec2i(local.xy);
  for (var i = lane.y * SIZE.x + lane.x; i < TILE.x * TILE.y; i += SIZE.x * SIZE.y) {
    tile[i / TILE.x][i % TILE.x] = pixel(corner + vec2(i % TILE.x, i / TILE.x) - 2);
  }
  workgroupBarrier();
  var sum = vec4(0);
  for (var y = 0; y < 5; y++) {
    for (var x = 0; x < 5; x++) {
      sum += WEIGHTS[y] * WEIGHTS[x] * vec4i(unpack4xU8(tile[lane.y + y][lane.x + x]));
    }
  }
  let at = corner + lane;
  if (at.x < settings.columns && at.y < settings.rows) {
    filtered[at.y * settings.columns + at.x] = blend(tile[lane.y + 2][lane.x + 2], sum);
  }
}
