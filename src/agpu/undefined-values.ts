// Where a float operation gives a value that WGSL does not define.

/** The built-in functions that can leave the finite numbers, or their range. */
export const PARTIAL_FUNCTION = /^(a?(sin|cos|tan)h?|exp2?|log2?|pow|sqrt|inverseSqrt|smoothstep|quantizeToF16)$/;

export const MAX_F32 = 2 ** 128 - 2 ** 104;

const ANGLES = { limit: 100 * Math.PI, why: 'WGSL promises its accuracy only from -π to π. Reduce the angle first.' };

/** The functions that have a value on the model for arguments of a size at which GPUs lose it. */
export const RANGES: Record<string, { limit: number; why: string } | undefined> = {
  tanh: { limit: 88, why: 'a GPU may work it out from exp, which overflows, and give NaN. Clamp the argument first.' },
  sin: ANGLES,
  cos: ANGLES,
  tan: ANGLES,
};

/** A sum or a product is named only where it makes a NaN, which takes an infinity. */
export function isArithmetic(name: string): boolean {
  return name === '+' || name === '-' || name === '*';
}
