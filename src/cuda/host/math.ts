/** The error function's series converges quickly below this, and its continued fraction above. */
const ERF_SERIES_BELOW = 2.5;

function erfc(x: number): number {
  if (Math.abs(x) < ERF_SERIES_BELOW) return 1 - erf(x);
  if (x < 0) return 2 - erfc(-x);
  let fraction = x;
  for (let k = 80; k > 0; k--) fraction = x + k / 2 / fraction;
  return Math.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
}

function erf(x: number): number {
  if (!(Math.abs(x) < ERF_SERIES_BELOW)) return Number.isNaN(x) ? x : 1 - erfc(x);
  let sum = 0;
  for (let [term, k] = [x, 1]; sum + term !== sum; k++) [sum, term] = [sum + term, (term * 2 * x * x) / (2 * k + 1)];
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

const SAME_IN_JAVASCRIPT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p cbrt hypot';

/** The functions of math.h that WebAssembly has no instruction for. */
export const MATH: Record<string, (...args: number[]) => number> = {
  ...Object.fromEntries(SAME_IN_JAVASCRIPT.split(' ').map((name) => [name, Math[name as 'sin']])),
  erf,
  erfc,
  exp2: (x) => 2 ** x,
  exp10: (x) => 10 ** x,
  pow: (x, y) => (x === 1 ? 1 : x ** y),
  rsqrt: (x) => 1 / Math.sqrt(x),
  round: (x) => Math.sign(x) * Math.round(Math.abs(x)),
  fmod: (x, y) => x % y,
  fma: (x, y, z) => x * y + z,
  isnan: (x) => Number(Number.isNaN(x)),
  isinf: (x) => Number(Math.abs(x) === Infinity),
  isfinite: (x) => Number(Number.isFinite(x)),
};
