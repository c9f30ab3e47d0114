import { LuDecomposition, Matrix } from 'ml-matrix';
import { dot } from '../../../common/vectors';
import type { Algebra } from '../formula/algebra';
import { type Sum, sizeOf, valuesOf } from '../formula/formula';
import type { Rows } from '../table/dataset';
import { type Objective, meanLoss } from './objective';

/** Below this loss a formula may be exact, and its constants deserve every digit. */
const NEARLY_EXACT = 1e-7;
/** A loss this small is rounding, in f64. */
const NEGLIGIBLE = 1e-17;

interface Tunable {
  get(): number;
  set(value: number): void;
}

/** The numbers of a formula that may move. Inner weights of 1, missing constants and simple powers are part of its shape. */
function tunablesOf(sum: Sum, outermost = true): Tunable[] {
  const tunable = <Key extends string>(owner: Record<Key, number>, key: Key): Tunable => ({
    get: () => owner[key],
    set: (value) => (owner[key] = value),
  });
  return [
    ...(sum.constant ? [tunable(sum, 'constant')] : []),
    ...sum.terms.flatMap((term) => [
      ...term.factors.flatMap((factor) => [
        ...(Number.isInteger(factor.power * 4) ? [] : [tunable(factor, 'power')]),
        ...('args' in factor.base ? factor.base.args.flatMap((arg) => tunablesOf(arg, false)) : []),
      ]),
      ...(outermost || Math.abs(term.weight) !== 1 ? [tunable(term, 'weight')] : []),
    ]),
  ];
}

/** Formulas share their parts, and a copy through text shares none. */
function copyOf(sum: Sum): Sum {
  return JSON.parse(JSON.stringify(sum), (_, value) => value ?? NaN);
}

/** Levenberg-Marquardt in f64, in place. Each unknown is a constant's relative change, so units do not matter. Gives the loss. */
function refit(sum: Sum, rows: Rows, objective: Objective): number {
  const tunables = tunablesOf(sum).filter((tunable) => tunable.get());
  let values = valuesOf(sum, rows);
  let loss = meanLoss(objective, values, rows);
  if (!tunables.length) return loss;
  let damping = 1e-7;
  for (let step = 0; step < (loss < NEARLY_EXACT ? 12 : 5) && loss > NEGLIGIBLE ** 1.5 && loss < Infinity; step++) {
    const roots = values.map((value) => Math.sqrt(objective.curvature(value)));
    const start = tunables.map((tunable) => tunable.get());
    const columns = tunables.map((tunable, index) => {
      tunable.set(start[index] * (1 + 1e-7));
      const moved = valuesOf(sum, rows);
      tunable.set(start[index]);
      for (let i = 0; i < moved.length; i++) moved[i] = (moved[i] - values[i]) * 1e7 * roots[i];
      return moved;
    });
    const residuals = values.map((value, i) => -objective.slope(value, rows.wanted[i]) / roots[i]);
    const normal = columns.map((left) => columns.map((right) => dot(left, right)));
    const gradient = Matrix.columnVector(columns.map((column) => dot(column, residuals)));
    const before = loss;
    for (; damping < 100 && loss === before; damping *= 30) {
      const damped = new LuDecomposition(normal.map((row, at) => row.with(at, row[at] * (1 + damping) + 1e-40)));
      if (damped.isSingular()) continue;
      const changes = damped.solve(gradient).to1DArray();
      tunables.forEach((tunable, index) => tunable.set(start[index] * (1 + changes[index])));
      const moved = valuesOf(sum, rows);
      const movedLoss = meanLoss(objective, moved, rows);
      if (movedLoss < loss) [values, loss, damping] = [moved, movedLoss, damping / 1000];
      else tunables.forEach((tunable, index) => tunable.set(start[index]));
    }
    if (loss > 0.999 * before) break;
  }
  return loss;
}

/** Gives each constant, in place, the fewest digits with which the formula is still `close`. */
function shorten(sum: Sum, close: () => boolean): void {
  for (const tunable of tunablesOf(sum)) {
    const exact = tunable.get();
    const rounded = [...new Set([1, 2, 3, 4, 5, 6, 8, 10, 13].map((digits) => Number(exact.toPrecision(digits))))];
    const fits = rounded.some((value) => {
      tunable.set(value);
      return close();
    });
    if (!fits) tunable.set(exact);
  }
}

/** Takes out each constant, with what it multiplies, that the others can do without. Only the first is tried in an inexact formula. */
function prune(start: Sum, rows: Rows, objective: Objective, algebra: Algebra): { sum: Sum; loss: number } {
  let sum = copyOf(start);
  let loss = refit(sum, rows, objective);
  for (let index = 0; index < (loss < NEARLY_EXACT ? tunablesOf(sum).length : Number(sum.constant !== 0)); index++) {
    const cut = copyOf(sum);
    tunablesOf(cut)[index].set(0);
    const smaller = copyOf(algebra.simplify(cut));
    const hopeless = !(meanLoss(objective, valuesOf(smaller, rows), rows) < 2 * loss + 1e-3);
    if (hopeless || sizeOf(smaller) >= sizeOf(sum)) continue;
    const smallerLoss = refit(smaller, rows, objective);
    if (smallerLoss > loss + 2 * objective.nat(loss) + NEGLIGIBLE) continue;
    [sum, loss, index] = [smaller, smallerLoss, -1];
  }
  return { sum, loss };
}

/** Rounds a formula's constants as far as the rows cannot tell. With `refits`, it first fits them again and drops the needless ones. */
export function polish(formula: Sum, rows: Rows, objective: Objective, algebra: Algebra, refits: boolean): Sum {
  let { sum, loss } = refits
    ? prune(formula, rows, objective, algebra)
    : { sum: copyOf(formula), loss: meanLoss(objective, valuesOf(formula, rows), rows) };
  if (!Number.isFinite(loss)) return formula;
  // Rounding can make two parts equal, and merging those makes new numbers.
  for (let round = 0; round < 2; round++) {
    if (round) sum = copyOf(algebra.simplify(sum));
    loss += Math.min(0.1 * objective.nat(loss), 0.002 * loss) + NEGLIGIBLE;
    shorten(sum, () => meanLoss(objective, valuesOf(sum, rows), rows) <= loss);
  }
  return sum;
}
