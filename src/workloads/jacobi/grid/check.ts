import { formatCount, formatNumber } from '../../../format/units';
import { type Check, MAX_MISMATCHES, type Mismatch, passedUnless } from '../../check';
import { randomStream } from '../../common/random';
import type { Job } from '../../workload';
import type { Problem } from './params';
import { PASS_SWEEPS, type Plate } from './plate';
import { sweep } from './reference';
import { FIXED, type Footprint, type Stroke, footprintOf } from './strokes';
import { decayOf, iterateTable, solutionTable, sourceTable, waveAt } from './waves';

/** A whole pass and a single sweep, so that both of the fused kernel's forms are tried. */
const SWEEPS_AHEAD = PASS_SWEEPS + 1;
const LARGEST_WHOLE_SIDE = 1500;
/** A band is taller than any strip, so it holds a seam between two. */
const BANDS = { count: 4, rows: 160 };
const ROUNDING = 2 ** -23;

/** Some whole rows of the grid. */
interface Band {
  first: number;
  rows: number;
}

function bandsOf({ n, seed }: Problem): Band[] {
  if (n <= LARGEST_WHOLE_SIDE) return [{ first: 0, rows: n + 2 }];
  const last = n + 2 - BANDS.rows;
  const word = randomStream(seed, 0);
  const between = Array.from({ length: BANDS.count - 2 }, (_, i) => word(i) % last);
  return [0, ...between, last].map((first) => ({ first, rows: BANDS.rows }));
}

/** The source of each cell of a band, and the value of those that are fixed. */
function layOut(problem: Problem, footprints: Footprint[], { first, rows }: Band, pitch: number): Float64Array[] {
  const [source, held] = [new Float64Array(rows * pitch).fill(FIXED), new Float64Array(rows * pitch)];
  const waves = sourceTable(problem);
  for (let y = Math.max(1, first); y < Math.min(problem.n + 1, first + rows); y++)
    for (let x = 1; x <= problem.n; x++) source[(y - first) * pitch + x] = waveAt(waves, x, y);
  for (const { top, spans, heat, value } of footprints) {
    for (let y = Math.max(top, first); y < Math.min(top + spans.length / 2, first + rows); y++) {
      const [from, to] = [0, 1].map((end) => (y - first) * pitch + spans[2 * (y - top) + end] + end);
      source.fill(heat, from, to);
      held.fill(value, from, to);
    }
  }
  return [source, held];
}

export async function check(
  job: Job<Problem>,
  plate: Plate,
  strokes: Stroke[],
  answer: { iterations: number; residual: number; largest: number },
): Promise<Check> {
  const { problem } = job;
  const { n, weight } = problem;
  const { pitch } = plate;
  const bands = bandsOf(problem);
  const readBands = (): Promise<Float32Array[]> => Promise.all(bands.map(({ first, rows }) => plate.rows(first, rows)));
  const grids = await readBands();
  const later = await plate.ahead(SWEEPS_AHEAD, readBands);
  const footprints = strokes.map((stroke) => footprintOf(stroke, n));
  const [iterate, solution] = strokes.length ? [] : [iterateTable(problem, answer.iterations), solutionTable(problem)];
  // A sweep's rounding error stays in the grid for as long as the slowest wave does.
  const drift = ROUNDING * (16 + 2 * Math.min(answer.iterations, 1 / (weight * decayOf(n))));

  const mismatches: Mismatch[] = [];
  let message: string | undefined;
  let [change, largest, error] = [0, 0, 0];
  for (const [index, band] of bands.entries()) {
    const grid = grids[index];
    const [source, held] = layOut(problem, footprints, band, pitch);
    /** Rows near a cut depend on cells beyond it, so `margin` of them are left out. */
    const visit = (margin: number, each: (at: number, x: number, y: number) => void): void => {
      const end = band.first + band.rows;
      for (let y = band.first ? band.first + margin : 1; y < (end === n + 2 ? n + 1 : end - margin); y++)
        for (let x = 1; x <= n; x++) each((y - band.first) * pitch + x, x, y);
    };
    const compare = (actual: number, expected: number, allowed: number, x: number, y: number, fault: string): void => {
      if (Math.abs(actual - expected) <= allowed || mismatches.length === MAX_MISMATCHES) return;
      message ??= fault;
      mismatches.push({
        at: `cell (${x}, ${y})`,
        expected: formatNumber(expected, 7),
        actual: formatNumber(actual, 7),
      });
    };

    let [now, next] = [new Float64Array(grid), new Float64Array(grid)];
    sweep(now, next, source, pitch, 1);
    visit(1, (at, x, y) => {
      change = Math.max(change, Math.abs(next[at] - now[at]));
      largest = Math.max(largest, Math.abs(now[at]));
      if (source[at] === FIXED) compare(now[at], held[at], 0, x, y, 'A fixed cell has lost its value.');
      if (!iterate || !solution) return;
      compare(
        now[at],
        waveAt(iterate, x, y),
        drift * answer.largest + 1e-12,
        x,
        y,
        'The grid differs from the analytic one.',
      );
      error = Math.max(error, Math.abs(now[at] - waveAt(solution, x, y)));
    });
    for (let i = 0; i < SWEEPS_AHEAD; i++) {
      sweep(now, next, source, pitch, weight);
      [now, next] = [next, now];
      await job.breathe();
    }
    const allowed = 4 * SWEEPS_AHEAD * ROUNDING * Math.max(answer.largest, SWEEPS_AHEAD * change);
    const fault = `${SWEEPS_AHEAD} more sweeps give another grid than on the CPU.`;
    visit(SWEEPS_AHEAD, (at, x, y) => compare(later[index][at], now[at], allowed, x, y, fault));
  }

  // A sample bounds the residual from below; the whole grid gives it.
  const whole = bands.length === 1;
  const residual = change / Math.max(whole ? largest : answer.largest, change, 1e-30);
  const gap = whole ? Math.abs(residual - answer.residual) : residual - answer.residual;
  if (!(gap <= 4 * ROUNDING + 1e-3 * residual && (!whole || largest === answer.largest)))
    message ??= `The residual is ${formatNumber(residual)}, and the GPU reports ${formatNumber(answer.residual)}.`;
  const cells = whole ? `all ${formatCount(n * n)} cells` : `${BANDS.count} bands of ${BANDS.rows} rows`;
  const analytic = iterate ? `; the grid in closed form, ${formatNumber(error, 2)} from the equation's solution` : '';
  const method = `on ${cells}, the residual and ${SWEEPS_AHEAD} more sweeps in f64${analytic}`;
  const compared = n * (whole ? n : BANDS.count * BANDS.rows);
  return passedUnless(message, { by: whole ? 'full' : 'sample', compared, method }, mismatches);
}
