// Jacobi sweeps on a small matrix in workgroup memory, for steps 2 and 3.
// The round robin (rotation.wgsl) is played by couples: two neighbouring
// rows that move together. Two couples meet at a table, which makes four
// rows. A lane holds in registers the 4 x 4 tile where one table's rows
// cross another's columns, so it does two rounds of rotations for each trip
// through workgroup memory.
override TABLES = 8u;
override SMALL_LANES = TABLES * TABLES;

// Each element is 2 x 2 entries, row by row: one couple with another.
var<workgroup> small: array<vec4f, 4u * SMALL_LANES>;
var<workgroup> small_basis: array<vec4f, 4u * SMALL_LANES>;
// For each of three rounds and each table, the shears of two rotations.
var<workgroup> shears_of: array<vec4f, 3u * TABLES>;

// The table of a lane's rows, and of its columns. The first lanes have
// the diagonal, so that only one warp has angles to find.
fn tables_of(lane: u32) -> vec2u {
  return vec2u((lane / TABLES + lane) % TABLES, lane % TABLES);
}

// Where a table's two couples are stored. The offset of 2 avoids bank
// conflicts when they move.
fn seats(table: u32) -> vec2u {
  return vec2u(table, TABLES + (table + 2u) % TABLES);
}

// Where a table's couples go next. In a whole sweep, all but the first move
// round by one seat. Otherwise only the second seats move.
fn next_seats(table: u32, whole: bool) -> vec2u {
  let behind = seats((table + TABLES - 1u) % TABLES).y;
  if (!whole || TABLES == 1u) { return vec2u(table, behind); }
  if (table == 0u) { return vec2u(0u, 1u); }
  return vec2u(select(table + 1u, seats(table).y, table + 1u == TABLES), behind);
}

// The four elements of `small` where two couples of rows cross two of
// columns.
fn places(rows: vec2u, columns: vec2u) -> vec4u {
  return rows.xxyy * (2u * TABLES) + columns.xyxy;
}

// A tile is four rows: `tile[i]` is row i.
fn load_tile(at: vec4u) -> mat4x4f {
  let a = small[at.x];
  let b = small[at.y];
  let c = small[at.z];
  let d = small[at.w];
  return mat4x4f(
    vec4f(a.xy, b.xy), vec4f(a.zw, b.zw), vec4f(c.xy, d.xy), vec4f(c.zw, d.zw));
}

fn store_tile(at: vec4u, tile: mat4x4f) {
  small[at.x] = vec4f(tile[0].xy, tile[1].xy);
  small[at.y] = vec4f(tile[0].zw, tile[1].zw);
  small[at.z] = vec4f(tile[2].xy, tile[3].xy);
  small[at.w] = vec4f(tile[2].zw, tile[3].zw);
}

// The places of the tile that is rows 4y to 4y + 3, columns 4x to 4x + 3.
fn plain_places(y: u32, x: u32) -> vec4u {
  return places(2u * y + vec2u(0u, 1u), 2u * x + vec2u(0u, 1u));
}

// Puts a lane's tile in place, and its part of the identity.
fn set_out(y: u32, x: u32, tile: mat4x4f) {
  store_tile(plain_places(y, x), tile);
  for (var row = 4u * y; row < 4u * y + 4u; row++) {
    small_basis[row * TABLES + x] = identity(row, x);
  }
  workgroupBarrier();
}

// Rotates row 0 with 1, and row 2 with 3.
fn turn(tile: mat4x4f, shears: vec4f) -> mat4x4f {
  let first = rotate(tile[0], tile[1], shears.xy);
  let second = rotate(tile[2], tile[3], shears.zw);
  return mat4x4f(first[0], first[1], second[0], second[1]);
}

// Gives row 0 its next partner. Three of these restore the order.
fn shift(tile: mat4x4f) -> mat4x4f {
  return mat4x4f(tile[0], tile[2], tile[3], tile[1]);
}

// A table's three rounds. The first is within the couples, which need
// to meet only once in a sweep.
fn turn_rows(tile: mat4x4f, table: u32, within: bool) -> mat4x4f {
  var rows = tile;
  if (within) { rows = turn(rows, shears_of[table]); }
  rows = turn(shift(rows), shears_of[TABLES + table]);
  return shift(turn(shift(rows), shears_of[2u * TABLES + table]));
}

// One round on a tile of the diagonal, which decides the angles.
fn clear_pairs(tile: mat4x4f, table: u32, round: u32) -> mat4x4f {
  let first = clearing(tile[0].x, tile[0].y, tile[1].y);
  let second = clearing(tile[2].z, tile[2].w, tile[3].w);
  let shears = vec4f(first.shears, second.shears);
  shears_of[round * TABLES + table] = shears;
  let rotated = turn(transpose(turn(tile, shears)), shears);
  return mat4x4f(
    vec4f(tile[0].x - first.moved, 0.0, rotated[0].zw),
    vec4f(0.0, tile[1].y + first.moved, rotated[1].zw),
    vec4f(rotated[0].z, rotated[1].z, tile[2].z - second.moved, 0.0),
    vec4f(rotated[0].w, rotated[1].w, 0.0, tile[3].w + second.moved));
}

fn shift_both(tile: mat4x4f) -> mat4x4f {
  return shift(transpose(shift(tile)));
}

// Where a lane's four elements of the matrix lie, and of the basis.
struct Places { tile: vec4u, basis: vec4u }

fn places_at(rows: vec2u, columns: vec2u, four: u32) -> Places {
  let couple = vec4u(0u, TABLES, 0u, TABLES) + four;
  return Places(places(rows, columns), 2u * TABLES * rows.xxyy + couple);
}

// The couples at each table meet, and move on to their next seats.
fn meet(lane: u32, here: Places, there: Places, within: bool) {
  let tables = tables_of(lane);
  var tile = load_tile(here.tile);
  var basis_rows = mat4x4f(
    small_basis[here.basis.x], small_basis[here.basis.y],
    small_basis[here.basis.z], small_basis[here.basis.w]);
  if (lane < TABLES) {
    if (within) { tile = clear_pairs(tile, lane, 0u); }
    tile = clear_pairs(shift_both(tile), lane, 1u);
    tile = shift_both(clear_pairs(shift_both(tile), lane, 2u));
  }
  workgroupBarrier();

  if (lane >= TABLES) {
    tile = transpose(turn_rows(tile, tables.x, within));
    tile = transpose(turn_rows(tile, tables.y, within));
  }
  store_tile(there.tile, tile);
  basis_rows = turn_rows(basis_rows, tables.x, within);
  small_basis[there.basis.x] = basis_rows[0];
  small_basis[there.basis.y] = basis_rows[1];
  small_basis[there.basis.z] = basis_rows[2];
  small_basis[there.basis.w] = basis_rows[3];
  workgroupBarrier();
}

// Rotates every pair of rows once or, if not `whole`, each row of the
// first half with each of the second. All rows end where they began.
fn sweep_small(lane: u32, whole: bool) {
  let tables = tables_of(lane);
  let here = places_at(seats(tables.x), seats(tables.y), tables.y);
  let there = places_at(
    next_seats(tables.x, whole), next_seats(tables.y, whole), tables.y);
  meet(lane, here, there, whole);
  let meetings = select(TABLES, 2u * TABLES - 1u, whole);
  for (var meeting = 1u; meeting < meetings; meeting++) {
    meet(lane, here, there, false);
  }
}

// A tile of the matrix in global memory, from its first four on.
fn read_tile(at: u32) -> mat4x4f {
  let pitch = shape.side / 4u;
  return mat4x4f(
    fours[at], fours[at + pitch], fours[at + 2u * pitch], fours[at + 3u * pitch]);
}

fn write_tile(at: u32, tile: mat4x4f) {
  for (var i = 0u; i < 4u; i++) { fours[at + i * (shape.side / 4u)] = tile[i]; }
}
