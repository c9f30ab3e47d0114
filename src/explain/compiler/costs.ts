import type { Operation, OperationOf } from '../../agpu/ir';

/** The instructions of one warp. Those that are `integer` or `special` are among the `issued` ones too. */
export interface Cost {
  issued: number;
  integer: number;
  special: number;
  /** Exchanges between lanes, which take the way of workgroup memory. */
  shuffles: number;
}

function cost(plain: number, integer = 0, special = 0, shuffles = 0): Cost {
  return { issued: plain + integer + special + shuffles, integer, special, shuffles };
}

export const FREE = cost(0);
export const PLAIN = cost(1);
const INTEGER = cost(0, 1);
/** No GPU divides integers in hardware. By a constant it multiplies and shifts, and otherwise it refines a reciprocal. */
export const DIVISION = { byPowerOfTwo: INTEGER, byConstant: cost(1, 5), byVariable: cost(8, 10, 2) };

// prettier-ignore
const BY_NAME: [RegExp, Cost][] = [
  [/^(add|subtract|multiply|fma|degrees|radians)(Float)?$/, PLAIN],
  [/^(abs|saturate)Float$/, FREE],
  [/^mixFloat$/, cost(2)],
  [/^(sqrt|inverseSqrt|exp2|log2|floor|ceil|round|trunc|quantizeToF16)Float$|^floatTo|^(countOneBits|reverseBits)/, cost(0, 0, 1)],
  [/^(divide|exp|log|sin|cos|fract)Float$/, cost(1, 0, 1)],
  [/^(pow|remainder|tan|tanh|sinh|cosh)Float$/, cost(2, 0, 2)],
  [/^a(sin|cos|tan)[h2]?Float$/, cost(20, 10, 2)],
  [/^(count(Leading|Trailing)Zeros|first(Leading|Trailing)Bit)/, cost(4, 14)],
  [/^pack/, cost(4, 6, 2)],
  [/^unpack/, cost(1, 1, 1)],
];

export function isIntegerDivision(name: string): boolean {
  return /^(divide|remainder)(Signed|Unsigned)$/.test(name);
}

/** `known` says of each input whether the compiler knows its value. */
function costOfCompute({ name, inputs }: OperationOf<'compute'>, known: boolean[]): Cost {
  if (isIntegerDivision(name)) {
    const divisor = inputs[1];
    if (!known[1]) return DIVISION.byVariable;
    return divisor.kind === 'constant' && divisor.bits & (divisor.bits - 1)
      ? DIVISION.byConstant
      : DIVISION.byPowerOfTwo;
  }
  if (name === 'divideFloat' && known[1]) return PLAIN;
  return BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? INTEGER;
}

/** What an operation costs once, before the compiler has fused, shared or moved anything. */
export function costOf(operation: Operation, known: boolean[], warp: number): Cost {
  switch (operation.kind) {
    case 'compute':
      return operation.steps ? costOfCompute(operation, known) : FREE;
    case 'index':
      return cost(1, 1);
    case 'load':
    case 'store':
    case 'atomic':
      // WebGPU tests every access to storage against the buffer's end.
      return { storage: cost(2, 1), workgroup: PLAIN, uniform: FREE }[operation.region.space];
    case 'combine': {
      const levels = Math.log2(warp);
      return cost(levels, operation.reach === 'all' ? 0 : 2 * levels, 0, levels);
    }
    case 'shuffle':
      return cost(0, 0, 0, 1);
    case 'ballot':
    case 'elect':
      return cost(1, 1);
    case 'control':
      return cost(2);
    default:
      return operation.steps ? cost(operation.steps) : FREE;
  }
}

const LOGIC = ['and', 'or', 'xor'];

/** Whether GPUs do `first`, and then `second` on its result, in one instruction. */
export function fuses(first: Operation, second: Operation): boolean {
  if (first.kind !== 'compute') return false;
  if (second.kind === 'index') return first.name === 'add';
  if (second.kind !== 'compute') return false;
  if (first.name === 'multiplyFloat') return second.name === 'addFloat' || second.name === 'subtractFloat';
  if (['multiply', 'shiftLeft', 'add'].includes(first.name)) return second.name === 'add' || second.name === 'subtract';
  return LOGIC.includes(first.name) && LOGIC.includes(second.name);
}
