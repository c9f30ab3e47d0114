import { cpuRate } from '../../common/cpu-rate';
import type { Scored } from './engine';
import { type Operator, decode, operandsOf } from './formula/operators';
import { type Problem, ridgeOf, scaledRows } from './problem';
import { classOf } from './table/dataset';

export const WORST = Math.fround(1e30);
const TOO_BIG = 1e12;
const TINY = 1e-18;
const MAX_ANGLE = 1000;
/** Four units in the last place of an f32: more than WGSL allows any arithmetic operation. */
const ROUNDING = 2 ** -21;
/** In whatever order a GPU adds up the rows, each can cost this share of the sum. A few more steps scale it. */
const SUMMING = { perStep: 2 ** -24, moreSteps: 32, max: 2e-3 };

// The CPU computes each value in f64 with a bound on how far an honest f32 value can lie from it. A value of
// Infinity means that the tree must rank worst, and a bound of Infinity that f32 may go either way.

function exactValue(operator: Operator, a: number, b: number, c: number): number {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return Math.abs(b) < TINY ? Infinity : a / b;
    case 'min':
      return Math.min(a, b);
    case 'max':
      return Math.max(a, b);
    case 'if':
      return a > 0 ? b : c;
    case 'square':
      return a * a;
    case 'sqrt':
      return a < 0 ? Infinity : Math.sqrt(a);
    case 'log':
      return a < TINY ? Infinity : Math.log(a);
    case 'exp':
      return Math.exp(Math.min(a, 30));
    default:
      return Math.abs(a) > MAX_ANGLE ? Infinity : Math[operator](a);
  }
}

/** What the errors in `bounds` can do to the value of an operator whose operands start at `top`. */
function inherited(operator: Operator, value: number, values: Float64Array, bounds: Float64Array, top: number): number {
  const [a, b] = [values[top], values[top + 1]];
  const [da, db, dc] = [bounds[top], bounds[top + 1], bounds[top + 2]];
  const near = (x: number, dx: number, edge: number): boolean => dx > 0 && Math.abs(x - edge) <= 2 * dx;
  const finite = value !== Infinity;
  switch (operator) {
    case '+':
    case '-':
    case 'min':
    case 'max':
      return da + db;
    case '*':
      return Math.abs(a) * db + Math.abs(b) * da + da * db;
    case '/':
      return near(Math.abs(b), db, TINY) ? Infinity : finite ? (2 * (da + Math.abs(value) * db)) / Math.abs(b) : 0;
    case 'if':
      return near(a, da, 0) ? Infinity : db + dc;
    case 'square':
      return (2 * Math.abs(a) + da) * da;
    case 'sqrt':
      return near(a, da, 0) ? Infinity : finite && da ? da / value : 0;
    case 'log':
      return near(a, da, TINY) ? Infinity : finite ? (2 * da) / a + ROUNDING : 0;
    case 'exp':
      return value * (Math.expm1(Math.min(da, 100)) + Math.abs(a) * ROUNDING);
    default:
      return near(Math.abs(a), da, MAX_ANGLE) ? Infinity : da + (Math.abs(a) + 4) * ROUNDING;
  }
}

/** The range in which a tree's loss must lie, or nothing where f32 may or may not overflow. `table` is `scaledRows` of all rows. */
export function lossRange(problem: Problem, tree: Scored, table: Float32Array): [number, number] | undefined {
  const { rows, dataset } = problem;
  const nodes = tree.nodes.map(decode).map((node) => ({
    operator: 'operator' in node ? node.operator : undefined,
    operands: 'operator' in node ? operandsOf(node.operator) : 0,
    start: 'column' in node ? (node.column + 1) * rows : -1,
    constant: 'constant' in node ? node.constant : 0,
  }));
  const [values, bounds] = [new Float64Array(nodes.length + 3), new Float64Array(nodes.length + 3)];
  const own = classOf(dataset, tree.formula);
  const ridge = ridgeOf(problem);
  let [sum, slack] = [0, 0];
  for (let row = 0; row < rows; row++) {
    let top = 0;
    for (const { operator, operands, start, constant } of nodes) {
      top -= operands;
      if (operator) {
        const value = exactValue(operator, values[top], values[top + 1], values[top + 2]);
        const bound = inherited(operator, value, values, bounds, top);
        if (value === Infinity && bound < Infinity) return [WORST, WORST];
        values[top] = value;
        bounds[top] = bound + Math.abs(value) * ROUNDING + (Math.abs(value) < 1e-37 && value ? 1e-37 : 0);
        if (Math.abs(value) - bounds[top] > TOO_BIG) return [WORST, WORST];
        if (!(Math.abs(value) + bounds[top] < TOO_BIG)) return undefined;
      } else {
        values[top] = start < 0 ? constant : table[start + row];
        bounds[top] = 0;
      }
      top++;
    }
    const prediction = tree.slope * values[0] + tree.offset;
    const bound =
      Math.abs(tree.slope) * bounds[0] +
      (Math.abs(tree.slope * values[0]) + Math.abs(tree.offset) + Math.abs(table[row])) * ROUNDING;
    if (Math.abs(prediction) + bound >= TOO_BIG)
      return Math.abs(prediction) - bound > TOO_BIG ? [WORST, WORST] : undefined;
    if (dataset.classes) {
      const margin = table[row] === own ? prediction : -prediction;
      sum += Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin))) + ridge * margin * margin;
      slack += bound * (2 + ridge * (2 * Math.abs(margin) + bound)) + 4 * ROUNDING;
    } else {
      sum += (prediction - table[row]) ** 2;
      slack += bound * (2 * Math.abs(prediction - table[row]) + bound);
    }
  }
  const summing = Math.min(SUMMING.max, (rows + SUMMING.moreSteps) * SUMMING.perStep);
  return [((sum - slack) / rows) * (1 - summing), ((sum + slack) / rows) * (1 + summing)];
}

/** A CPU's best way: each node of a tree on a block of rows at a time. */
export function baseline(problem: Problem): { name: string; rate: number } {
  const count = Math.min(problem.rows, 1024);
  const table = scaledRows(problem, 0, count);
  const columns = problem.dataset.inputs.map((_, index) => table.subarray((index + 1) * count, (index + 2) * count));
  const out = new Float32Array(count);
  const functions = problem.nodes >> 1;
  const rate = cpuRate(() => {
    out.set(columns[0]);
    for (let node = 0; node < functions; node++) {
      const leaf = columns[node % columns.length];
      if (node % 4 === 0) for (let i = 0; i < count; i++) out[i] *= leaf[i];
      else if (node % 4 === 1) for (let i = 0; i < count; i++) out[i] += leaf[i];
      else if (node % 4 === 2) for (let i = 0; i < count; i++) out[i] /= leaf[i];
      else for (let i = 0; i < count; i++) out[i] -= leaf[i];
    }
    return (2 * functions + 1) * count;
  });
  return { name: 'JavaScript on blocks of rows with + − × ÷, one core', rate };
}
