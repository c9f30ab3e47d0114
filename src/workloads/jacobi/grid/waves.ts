import type { Problem } from './params';

/** The solution sin πx sin πy − 0.4 sin 4πx sin 3πy on the unit square, as its two terms. */
const WAVES = [
  { across: 1, down: 1, height: 1 },
  { across: 4, down: 3, height: -0.4 },
];

type Wave = (typeof WAVES)[number];

/** A sum of the two waves: for each column and then for each row, its factor in each. */
function tabulate({ n, scene }: Problem, factor: (wave: Wave) => number): Float64Array {
  const table = new Float64Array(4 * n);
  if (scene === 'blank') return table;
  WAVES.forEach((wave, index) => {
    for (let i = 0; i < n; i++) {
      const angle = (Math.PI * (i + 1)) / (n + 1);
      table[2 * i + index] = wave.height * factor(wave) * Math.sin(wave.across * angle);
      table[2 * (n + i) + index] = Math.sin(wave.down * angle);
    }
  });
  return table;
}

/** A table's value at a free cell, counted from 1. */
export function waveAt(table: Float64Array, x: number, y: number): number {
  const row = table.length / 2 + 2 * y;
  return table[2 * x - 2] * table[row - 2] + table[2 * x - 1] * table[row - 1];
}

/** −∇² of a wave, over the wave, times the square of the spacing. */
function curvature({ across, down }: Wave, n: number): number {
  return (across ** 2 + down ** 2) * (Math.PI / (n + 1)) ** 2;
}

export function sourceTable(problem: Problem): Float64Array {
  return tabulate(problem, (wave) => curvature(wave, problem.n));
}

export function solutionTable(problem: Problem): Float64Array {
  return tabulate(problem, () => 1);
}

/** The share of a wave's error that one plain sweep removes. The slowest wave's sets the pace of the whole run. */
export function decayOf(n: number, { across, down } = WAVES[0]): number {
  const half = Math.PI / (2 * (n + 1));
  return Math.sin(across * half) ** 2 + Math.sin(down * half) ** 2;
}

/** The grid after some sweeps from zero. A sweep only scales a wave, so this is a geometric series. */
export function iterateTable(problem: Problem, sweeps: number): Float64Array {
  return tabulate(problem, (wave) => {
    const decay = decayOf(problem.n, wave);
    return (curvature(wave, problem.n) / (4 * decay)) * (1 - (1 - problem.weight * decay) ** sweeps);
  });
}
