// The definition, one channel of one pixel at a time.

// blur is in percent. Below 0 it sharpens.
struct Settings { rows: i32, columns: i32, blur: i32 }

@group(0) @binding(0) var<storage> image: array<u32>;
@group(0) @binding(1) var<storage, read_write> filtered: array<u32>;
@group(0) @binding(2) var<uniform> settings: Settings;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = i32(id.x);
  if (i >= settings.rows * settings.columns) { return; }
  let binomial = array(1, 4, 6, 4, 1);
  var word = 0u;
  for (var shift = 0u; shift < 32; shift += 8) {
    var total = 0;
    for (var tap = 0; tap < 25; tap++) {
      let row = clamp(i / settings.columns + tap / 5 - 2, 0, settings.rows - 1);
      let column = clamp(i % settings.columns + tap % 5 - 2, 0, settings.columns - 1);
      total += binomial[tap / 5] * binomial[tap % 5] * i32((image[row * settings.columns + column] >> shift) & 255);
    }
    let own = i32((image[i] >> shift) & 255);
    word |= u32(clamp(own + (total / 256 - own) * settings.blur / 100, 0, 255)) << shift;
  }
  filtered[i] = word;
}
