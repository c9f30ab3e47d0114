/** Longer sums come from arithmetic on floats, and say nothing about sizes. */
const MAX_TERMS = 32;
const NEGLIGIBLE = 1e-9;

export interface Term {
  factor: number;
  /** By name. A negative power divides. */
  powers: ReadonlyMap<string, number>;
}

function keyOf({ powers }: Term): string {
  return [...powers].map(String).sort().join(' ');
}

/** A sum of products of names, such as `row * N + column`. */
export class Polynomial {
  readonly terms: Term[];
  readonly names: string[];

  constructor(terms: Term[]) {
    const sums = new Map<string, Term>();
    for (const term of terms) {
      const key = keyOf(term);
      sums.set(key, { powers: term.powers, factor: term.factor + (sums.get(key)?.factor ?? 0) });
    }
    this.terms = [...sums.values()].filter(({ factor }) => Math.abs(factor) > NEGLIGIBLE);
    this.names = [...new Set(this.terms.flatMap(({ powers }) => [...powers.keys()]))];
  }

  static of(value: number | string): Polynomial {
    const isName = typeof value === 'string';
    return new Polynomial([{ factor: isName ? 1 : value, powers: new Map(isName ? [[value, 1]] : []) }]);
  }

  /** Nothing if it has a name in it. */
  get constant(): number | undefined {
    return this.names.length ? undefined : (this.terms[0]?.factor ?? 0);
  }

  get isLong(): boolean {
    return this.terms.length > MAX_TERMS;
  }

  plus(other: Polynomial | number): Polynomial {
    return new Polynomial([...this.terms, ...(typeof other === 'number' ? Polynomial.of(other) : other).terms]);
  }

  minus(other: Polynomial): Polynomial {
    return this.plus(other.times(-1));
  }

  times(other: Polynomial | number): Polynomial {
    const { terms } = typeof other === 'number' ? Polynomial.of(other) : other;
    const product = (a: Term, b: Term): Term => {
      const powers = new Map(a.powers);
      for (const [name, power] of b.powers) powers.set(name, (powers.get(name) ?? 0) + power);
      return { factor: a.factor * b.factor, powers: new Map([...powers].filter(([, power]) => power)) };
    };
    return new Polynomial(this.terms.flatMap((a) => terms.map((b) => product(a, b))));
  }

  /** Nothing unless the divisor is a single product. */
  over({ terms }: Polynomial): Polynomial | undefined {
    if (terms.length !== 1) return undefined;
    const powers = new Map(Array.from(terms[0].powers, ([name, power]) => [name, -power]));
    return this.times(new Polynomial([{ factor: 1 / terms[0].factor, powers }]));
  }

  filter(keep: (term: Term) => boolean): Polynomial {
    return new Polynomial(this.terms.filter(keep));
  }

  /** What multiplies a name, where that has the power 1. */
  factorOf(name: string): Polynomial {
    return this.filter(({ powers }) => powers.get(name) === 1).over(Polynomial.of(name))!;
  }

  /** With a value in the place of a name. Where the name divides, it is taken as 1. */
  with(name: string, value: Polynomial | ((term: Term) => Polynomial)): Polynomial {
    if (!this.names.includes(name)) return this;
    const replaced = this.terms.flatMap((term) => {
      const power = term.powers.get(name) ?? 0;
      let product = new Polynomial([
        { ...term, powers: new Map([...term.powers].filter(([other]) => other !== name)) },
      ]);
      for (let k = 0; k < Math.min(power, 3); k++)
        product = product.times(typeof value === 'function' ? value(term) : value);
      return product.terms;
    });
    return new Polynomial(replaced.slice(0, MAX_TERMS * MAX_TERMS));
  }

  evaluate(valueOf: (name: string) => number): number {
    const product = ({ factor, powers }: Term): number =>
      [...powers].reduce((value, [name, power]) => value * valueOf(name) ** power, factor);
    return this.terms.reduce((sum, term) => sum + product(term), 0);
  }

  /** As the playground's formulas are written. */
  toString(): string {
    const parts = this.terms.map(({ factor, powers }) => {
      const repeated = (sign: number): string[] =>
        [...powers].flatMap(([name, power]) => Array<string>(Math.max(0, sign * power)).fill(name));
      const size = Math.abs(factor);
      const isFraction = size < 1 && Math.abs(1 / size - Math.round(1 / size)) < 1e-6;
      const above = [...(size === 1 || isFraction ? [] : [Number(size.toPrecision(12))]), ...repeated(1)];
      const below = [...(isFraction ? [Math.round(1 / size)] : []), ...repeated(-1)];
      return `${factor < 0 ? '-' : '+'} ${[above.join(' * ') || 1, ...below].join(' / ')}`;
    });
    return parts.join(' ').replace(/^\+ /, '') || '0';
  }
}
