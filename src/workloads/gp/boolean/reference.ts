import { cpuRate } from '../../common/cpu-rate';
import { type CaseColumns, casesOf } from './cases';
import { FIRST_FUNCTION, FUNCTIONS, arity } from './gates';
import type { Problem } from './problem';

/** A stack of rows of this many words stays in the CPU's nearest cache. */
const BLOCK = 256;
const stack: Int32Array[] = [];

/** The cases that a tree gets wrong, a block of words at a time. Each block is overwritten by the next. */
export function* missesOf(nodes: number[], { inputs, wanted, count }: CaseColumns): Generator<Int32Array> {
  for (let first = 0; first < wanted.length; first += BLOCK) {
    const words = Math.min(BLOCK, wanted.length - first);
    const leaves = first ? inputs.map((column) => column.subarray(first)) : inputs;
    const values: Int32Array[] = [];
    let top = 0;
    for (const node of nodes) {
      if (node < FIRST_FUNCTION) {
        values[top++] = leaves[node];
        continue;
      }
      top -= arity(node);
      const [a, b, c] = [values[top], values[top + 1], values[top + 2]];
      const out = (stack[top] ??= new Int32Array(BLOCK));
      const name = FUNCTIONS[node - FIRST_FUNCTION];
      if (name === 'AND') for (let i = 0; i < words; i++) out[i] = a[i] & b[i];
      else if (name === 'OR') for (let i = 0; i < words; i++) out[i] = a[i] | b[i];
      else if (name === 'NAND') for (let i = 0; i < words; i++) out[i] = ~(a[i] & b[i]);
      else if (name === 'NOR') for (let i = 0; i < words; i++) out[i] = ~(a[i] | b[i]);
      else for (let i = 0; i < words; i++) out[i] = (a[i] & b[i]) | (~a[i] & c[i]);
      values[top++] = out;
    }
    const misses = (stack[0] ??= new Int32Array(BLOCK)).subarray(0, words);
    for (let i = 0; i < words; i++) misses[i] = values[0][i] ^ wanted[first + i];
    if (first + words === wanted.length && count % 32) misses[words - 1] &= 2 ** (count % 32) - 1;
    yield misses;
  }
}

function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countErrors(nodes: number[], columns: CaseColumns): number {
  let errors = 0;
  for (const misses of missesOf(nodes, columns)) for (let i = 0; i < misses.length; i++) errors += countOnes(misses[i]);
  return errors;
}

export function baseline(problem: Problem): { name: string; rate: number } {
  const columns = casesOf(problem, 0);
  const grow = (gates: number, index: number): number[] =>
    gates
      ? [...grow(gates >> 1, 2 * index), ...grow((gates - 1) >> 1, 2 * index + 1), FIRST_FUNCTION + (index % 4)]
      : [index % columns.inputs.length];
  const nodes = grow(problem.nodes >> 1, 1);
  const rate = cpuRate(() => {
    countErrors(nodes, columns);
    return nodes.length * columns.count;
  });
  return { name: 'bit-parallel JavaScript, one core', rate };
}
