// C's operators on constants, before the result is fitted to its type.

export const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=']);

function compare(operator: string, a: bigint | number, b: bigint | number): bigint {
  return BigInt({ '==': a === b, '!=': a !== b, '<': a < b, '>': a > b, '<=': a <= b, '>=': a >= b }[operator]!);
}

const INTEGER_OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : undefined),
  '%': (a, b) => (b ? a % b : undefined),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '&&': (a, b) => BigInt(a !== 0n && b !== 0n),
  '||': (a, b) => BigInt(a !== 0n || b !== 0n),
};

/** Nothing for a division by zero. */
export function integerOperation(operator: string, a: bigint, b: bigint): bigint | undefined {
  return COMPARISONS.has(operator) ? compare(operator, a, b) : INTEGER_OPERATIONS[operator](a, b);
}

export function floatOperation(operator: string, a: number, b: number): number | bigint {
  return { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[operator] ?? compare(operator, a, b);
}
