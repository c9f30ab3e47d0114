import { formatCount } from '../../../format/units';
import { randomStream } from '../../common/random';
import { foldTree } from '../postfix';
import { type CaseColumns, numberedCase, randomCases, toColumns } from './cases';
import { FIRST_FUNCTION, FUNCTIONS, arity } from './gates';
import { missesOf } from './reference';
import type { TargetFunction } from './target';

const MAX_TRIED = 2 ** 20;
const SCREENING_CASES = 2 ** 17;
const MAX_DIAGRAM_STEPS = 2_000_000;
const [FALSE, TRUE] = [0, 1];

/** Reduced ordered binary decision diagrams: two functions are equal exactly when they get the same number. */
class Diagrams {
  private readonly nodes = [FALSE, TRUE].map((leaf) => ({ input: Infinity, low: leaf, high: leaf }));
  private readonly unique = new Map<string, number>();
  private readonly results = new Map<string, number>();

  get exhausted(): boolean {
    return this.results.size > MAX_DIAGRAM_STEPS;
  }

  branch(input: number, low: number, high: number): number {
    if (low === high) return low;
    const key = `${input} ${low} ${high}`;
    if (!this.unique.has(key)) {
      this.unique.set(key, this.nodes.length);
      this.nodes.push({ input, low, high });
    }
    return this.unique.get(key)!;
  }

  choose(condition: number, yes: number, no: number): number {
    if (condition === TRUE || yes === no || this.exhausted) return yes;
    if (condition === FALSE) return no;
    const key = `${condition} ${yes} ${no}`;
    let result = this.results.get(key);
    if (result === undefined) {
      const input = Math.min(this.nodes[condition].input, this.nodes[yes].input, this.nodes[no].input);
      const given = (side: 'low' | 'high'): number => {
        const fixed = (id: number): number => (this.nodes[id].input === input ? this.nodes[id][side] : id);
        return this.choose(fixed(condition), fixed(yes), fixed(no));
      };
      result = this.branch(input, given('low'), given('high'));
      this.results.set(key, result);
    }
    return result;
  }
}

/** Proves a tree equal to the multiplexer. With the address bits first, the diagrams stay small. */
export function isMultiplexer(nodes: number[], addressBits: number): boolean {
  const diagrams = new Diagrams();
  const wanted = (bit: number, address: number): number =>
    bit === addressBits
      ? diagrams.branch(addressBits + address, FALSE, TRUE)
      : diagrams.branch(bit, wanted(bit + 1, address), wanted(bit + 1, address + 2 ** bit));
  const actual = foldTree<number>(nodes, arity, (node, [a, b, c]) => {
    if (node < FIRST_FUNCTION) return diagrams.branch(node, FALSE, TRUE);
    const name = FUNCTIONS[node - FIRST_FUNCTION];
    if (name === 'IF') return diagrams.choose(a, b, c);
    const plain = name.endsWith('AND') ? diagrams.choose(a, b, FALSE) : diagrams.choose(a, TRUE, b);
    return name.startsWith('N') ? diagrams.choose(plain, FALSE, TRUE) : plain;
  });
  return !diagrams.exhausted && actual === wanted(0, 0);
}

export interface Prover {
  /** Whether a tree is right on every case of the problem, not only on a sample. */
  solves(nodes: number[]): boolean;
  method: string;
}

export function proverOf(target: TargetFunction): Prover {
  const addressBits = target.kind === 'multiplexer' && target.cases > MAX_TRIED ? target.addressBits : undefined;
  let columns: CaseColumns | undefined;
  return {
    method: `${addressBits ? 'proved by a binary decision diagram for' : 'run on'} all ${formatCount(BigInt(target.cases))} cases`,
    solves(nodes) {
      columns ??= addressBits
        ? toColumns(target, SCREENING_CASES, randomCases(target, randomStream(0, 0)))
        : toColumns(target, target.cases, (index) => numberedCase(target, index));
      for (const misses of missesOf(nodes, columns)) if (misses.some(Boolean)) return false;
      return !addressBits || isMultiplexer(nodes, addressBits);
    },
  };
}
