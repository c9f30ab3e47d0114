import { nameLine } from '../../wgsl/source';
import type { CountedLine } from '../tally';
import { formatWord } from '../trace';
import { type Core, type Register, nameInvocation } from './core';
import type { Op } from './lanes';
import { type SelectSide, raise } from './select-sides';

const ANGLES = { limit: 100 * Math.PI, why: 'WGSL promises its accuracy only from -π to π. Reduce the angle first.' };

/** The functions that have a value on the model for arguments of a size at which GPUs lose it. */
const RANGES: Record<string, { limit: number; why: string } | undefined> = {
  tanh: { limit: 88, why: 'a GPU may work it out from exp, which overflows, and give NaN. Clamp the argument first.' },
  sin: ANGLES,
  cos: ANGLES,
  tan: ANGLES,
};

/** The built-in functions that can leave the finite numbers, or their range. */
export const PARTIAL_FUNCTION = /^(a?(sin|cos|tan)h?|exp2?|log2?|pow|sqrt|inverseSqrt|smoothstep|quantizeToF16)$/;

export interface FloatOperation {
  line: CountedLine;
  /** A function's name, or an operator. */
  name: string;
  inputs: Register[];
  out: Register;
  side?: SelectSide;
}

/** Follows an operation on floats, and warns if it makes a NaN or an infinity of finite numbers, or passes its range. */
export function undefinedValueOp(core: Core, { line, name, inputs, out, side }: FloatOperation): Op {
  const { tally } = core;
  const range = RANGES[name];
  const [watched, limit] = range ? [inputs[0], range.limit] : [out, Number.MAX_VALUE];
  const arithmetic = name === '+' || name === '-' || name === '*';
  let warned = false;
  const suspect = (lane: number): void => {
    const numbers = inputs.map(({ at, mask }) => core.f32[at + (lane & mask)]);
    const result = core.f32[out.at + (lane & out.mask)];
    // A sum or a product is named where it makes a NaN, which takes an infinity.
    if (arithmetic ? !Number.isNaN(result) || numbers.some(Number.isNaN) : !numbers.every(Number.isFinite)) return;
    const args = inputs.map(({ at, mask }) => formatWord(core.i32[at + (lane & mask)], 'f32'));
    const report = (): void => {
      warned = true;
      const call = /^\w/.test(name) ? `${name}(${args.join(', ')})` : args.join(` ${name} `);
      const why = range?.why ?? `WGSL gives it no value. It is ${result} on the model, and may be anything on a GPU.`;
      const who = nameInvocation(core.invocation(lane));
      tally.warn('undefined-value', line, () => `At ${nameLine(line)}, ${who} computes ${call}: ${why}`);
    };
    raise(side, lane, { report });
  };
  return ({ ids, count }) => {
    if (warned || tally.dataMissing) return;
    const h = core.f32;
    const { at, mask } = watched;
    if (!mask && Math.abs(h[at]) <= limit) return;
    for (let k = 0; k < count; k++) if (!(Math.abs(h[at + (ids[k] & mask)]) <= limit)) suspect(ids[k]);
  };
}
