import {
  type BinaryExpression,
  type ConstValue,
  type Type,
  type TypeContext,
  elemScalar,
  evalConstExpr,
  typeOfExpr,
} from 'wesl/core';

// wesl gives no constant value to arithmetic on matrices. That of abstract ones has to be exact, and stay abstract.

function numbersOf(value: ConstValue): number[] {
  return value.kind === 'scalar' ? [Number(value.value)] : value.elements.flatMap(numbersOf);
}

/** The result's numbers, column by column. Nothing where the operands do not fit. */
function operate(operator: string, left: ConstValue, right: ConstValue): number[] | undefined {
  const [a, b] = [left, right].map(numbersOf);
  if (operator === '+' || operator === '-') {
    const fit = left.type.kind === 'matrix' && right.type.kind === 'matrix' && left.type.rows === right.type.rows;
    return fit && a.length === b.length ? a.map((x, k) => (operator === '+' ? x + b[k] : x - b[k])) : undefined;
  }
  if (operator !== '*') return undefined;
  if (a.length === 1 || b.length === 1) return a.flatMap((x) => b.map((y) => x * y));
  const rows = left.type.kind === 'matrix' ? left.type.rows : 1;
  const inner = right.type.kind === 'matrix' ? right.type.rows : b.length;
  if (a.length !== rows * inner) return undefined;
  return Array.from({ length: (rows * b.length) / inner }, (_, at) => {
    const column = b.slice(Math.floor(at / rows) * inner).slice(0, inner);
    return column.reduce((sum, y, k) => sum + a[k * rows + (at % rows)] * y, 0);
  });
}

function constructorOf(type: Type): string | undefined {
  if (elemScalar(type)?.scalar !== 'abstract-float') return undefined;
  return type.kind === 'matrix'
    ? `mat${type.cols}x${type.rows}`
    : type.kind === 'vector'
      ? `vec${type.size}`
      : undefined;
}

function fold(node: BinaryExpression, types: TypeContext): boolean {
  const [left, right] = [node.left, node.right].map((operand) => evalConstExpr(operand, types));
  const numbers = left && right && operate(node.operator.value, left, right);
  if (!numbers?.every(Number.isFinite)) return false;
  const { start, end } = node;
  const ident = { kind: 'ref', originalName: constructorOf(typeOfExpr(node, types)) };
  const literals = numbers.map((number) => ({ kind: 'literal', value: number.toExponential(), start, end }));
  const call = { kind: 'call-expression', function: { kind: 'ref', ident, start, end }, arguments: literals };
  Object.assign(node, call, { children: literals });
  return true;
}

/** Replaces sums and products of abstract matrices by their values, in place. One may depend on another. */
export function foldAbstractMatrices(nodes: BinaryExpression[], types: TypeContext): void {
  let left = nodes.filter(
    (node) =>
      constructorOf(typeOfExpr(node, types)) &&
      [node.left, node.right].some((operand) => typeOfExpr(operand, types).kind === 'matrix'),
  );
  for (let before = Infinity; left.length < before;) {
    before = left.length;
    left = left.filter((node) => !fold(node, types));
  }
}
