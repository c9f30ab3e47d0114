// The table, and how a tree's values become a loss. The rows come in
// chunks. A chunk is stored column after column, first the target and then
// the inputs. A quad is one element of a column: four rows in a vec4.

struct Chunk {
  rows: u32,
  // Elements in a column. Columns are padded with copies of real rows to a
  // multiple of 2,048 rows.
  stride: u32,
  // One over the number of rows in all chunks.
  share: f32,
  // Keeps a classifier's scores from growing without bound where the
  // classes can be told apart exactly.
  ridge: f32,
}

// A tree's prediction is slope × value + offset, so evolution has only the
// shape to find.
struct Score {
  slope: f32,
  offset: f32,
  loss: f32,
  complexity: u32,
}

const WORST = 1e30f;

@group(0) @binding(8) var<uniform> chunk: Chunk;
@group(0) @binding(9) var<storage, read> columns: array<vec4f>;
@group(0) @binding(10) var<storage, read_write> scores: array<Score>;

fn leaf_rows(node: u32, quad: u32) -> vec4f {
  if (is_constant(node)) {
    return vec4f(bitcast<f32>(node));
  }
  return columns[((node >> 1u) - FIRST_COLUMN + 1u) * chunk.stride + quad];
}

// For a classifier: 1 on the rows of the class that this tree looks for,
// else 0.
fn wanted_rows(tree: u32, quad: u32) -> vec4f {
  if (CLASSIFY) {
    let wanted = select(formula_of(tree), 1u, FORMULAS == 1u);
    return vec4f(columns[quad] == vec4f(f32(wanted)));
  }
  return columns[quad];
}

// 1 for the rows below `rows`, and 0 for padding.
fn real_rows(quad: u32, rows: u32) -> vec4f {
  return vec4f(vec4u(0u, 1u, 2u, 3u) + 4u * quad < vec4u(rows));
}

// The squared error or, for a classifier, the logistic loss.
fn loss_of(prediction: vec4f, wanted: vec4f) -> vec4f {
  if (CLASSIFY) {
    let softplus = max(prediction, vec4f()) + log(1.0 + exp(-abs(prediction)));
    return softplus - wanted * prediction + chunk.ridge * prediction * prediction;
  }
  return (prediction - wanted) * (prediction - wanted);
}

fn row_losses(tree: u32, quad: u32, values: vec4f) -> vec4f {
  let prediction = watch(scores[tree].slope * values + scores[tree].offset);
  return loss_of(prediction, wanted_rows(tree, quad)) * real_rows(quad, chunk.rows);
}

// A thread's sum of losses as a share of the mean, or WORST.
fn settled(sum: f32) -> f32 {
  return select(sum * chunk.share, WORST, overflowed());
}

fn add_loss(tree: u32, loss: f32) {
  scores[tree].loss = min(WORST, scores[tree].loss + loss);
}

var<workgroup> lane_losses: array<f32, 256>;

// Adds over a workgroup whose size is a power of two. Lane 0 gets the sum.
fn sum_over_lanes(lane: u32, lanes: u32, own: f32) -> f32 {
  var sum = own;
  for (var half = lanes / 2u; half > 0u; half /= 2u) {
    if (lane >= half && lane < 2u * half) {
      lane_losses[lane] = sum;
    }
    workgroupBarrier();
    if (lane < half) {
      sum += lane_losses[lane + half];
    }
  }
  return sum;
}
