import type { Register } from '../ir';
import type { Builder } from './builder';

// A register holds an f16 as the f32 of the same value. Rounding to it and packing it are no steps of their own.

/** A number that overflows, as an f16 does at 65,520, gets a warning. */
export function roundToHalf(builder: Builder, value: Register): Register {
  return builder.watchValue('f16', [value], builder.computeUncounted('quantizeToF16Float', value));
}

/** The word with these two in it. */
export function packHalves(builder: Builder, low: Register, high = builder.constant(0)): Register {
  return builder.computeUncounted('pack2x16float', low, high);
}

export function unpackHalf(builder: Builder, word: Register, part = 0): Register {
  return builder.computeUncounted('unpack2x16float', word, builder.constant(part));
}
