import { foldTree } from '../postfix';

export const FIRST_FUNCTION = 96;
export const FUNCTIONS = ['AND', 'OR', 'NAND', 'NOR', 'IF'] as const;

export function arity(node: number): number {
  return node < FIRST_FUNCTION ? 0 : FUNCTIONS[node - FIRST_FUNCTION] === 'IF' ? 3 : 2;
}

export function nameOf(node: number, inputs: string[]): string {
  return node < FIRST_FUNCTION ? inputs[node] : FUNCTIONS[node - FIRST_FUNCTION];
}

/** `(NAND (OR A0 D1) D3)`. */
export function toPrefix(nodes: number[], inputs: string[]): string {
  return foldTree<string>(nodes, arity, (node, operands) =>
    operands.length ? `(${nameOf(node, inputs)} ${operands.join(' ')})` : inputs[node],
  );
}
