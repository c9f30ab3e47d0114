import { type IndexRole, indexRolesOf } from './contents';
import { guessGrid, largest } from './grid';
import type { Analysis } from './guessed';
import { Polynomial } from './polynomial';
import type { Sizes } from './sizes';
import type { Access, Fact, KernelUsage, Variable } from './usage';

export const N = Polynomial.of('n');
/** An index that passes a length by no more than this is taken for a mistake in the kernel. */
const SLIP = 8;

/** Many sizes are tried, and nearly always give the same grid. */
const bounds = new WeakMap<Fact[], Map<string, Polynomial>>();

/** The grid of each entry point, and how far its indices then reach. */
export class Extents {
  readonly usages: KernelUsage[];
  readonly grids: Map<KernelUsage, Polynomial[]>;
  readonly indexRoles: Map<string, IndexRole>;

  constructor(
    readonly analysis: Analysis,
    readonly sizes: Sizes,
    /** For each buffer, how often a trial has raised its length. */
    private readonly raised: ReadonlyMap<string, number>,
  ) {
    this.usages = [...analysis.main, ...analysis.reference];
    this.grids = new Map(this.usages.map((usage) => [usage, guessGrid(usage, sizes)]));
    this.indexRoles = indexRolesOf(this.usages);
  }

  private boundOf(usage: KernelUsage, value: Polynomial, facts: Fact[]): Polynomial {
    const grid = this.grids.get(usage)!;
    const maxOf = (variable: Variable): Polynomial => {
      if (variable.kind === 'turn' && !variable.counts) return Polynomial.of(0);
      if (!('axis' in variable)) return N.plus(-1);
      const side = grid[variable.axis];
      return (side.constant === undefined ? side : Polynomial.of(Math.ceil(side.constant))).plus(
        variable.kind === 'groups' ? 0 : -1,
      );
    };
    const single = grid.flatMap((side, axis) => (side.constant === 1 ? `#group${axis}` : []));
    const settled = (polynomial: Polynomial): Polynomial =>
      single.reduce((each, name) => each.with(name, Polynomial.of(0)), polynomial);
    return usage.upperBound(settled(value), facts.map(settled), maxOf);
  }

  /** One more than the largest that a value can be. */
  of(usage: KernelUsage, value: Polynomial, facts: Fact[]): Polynomial {
    const known = bounds.get(facts) ?? new Map<string, Polynomial>();
    const key = `${value}; ${this.grids.get(usage)}`;
    if (!known.has(key)) bounds.set(facts, known.set(key, this.boundOf(usage, value, facts).plus(1)));
    return this.sizes.settle(known.get(key)!);
  }

  accesses(keep: (access: Access) => boolean): [KernelUsage, Access][] {
    return this.usages.flatMap((usage) =>
      usage.accesses.filter(keep).map((access): [KernelUsage, Access] => [usage, access]),
    );
  }

  /** Where a reference uses a buffer, the kernel has no say in its length, so that its strays stay strays. */
  reach(name: string, axis?: number): Polynomial | undefined {
    const all = this.accesses((access) => access.variable === name && !access.count && access.axis === axis);
    const vouched = all.filter(([usage]) => this.analysis.reference.includes(usage));
    return largest(
      (vouched.length ? vouched : all).map(([usage, { index, facts }]) => this.of(usage, index, facts)),
      this.sizes,
    );
  }

  /** Constants are left out, since `a[i + 1]` is more often a mistake than a wish for one more element. Only offsets have one more. */
  lengthOf(name: string): Polynomial {
    const reach = this.reach(name) ?? N;
    const leading = this.sizes.leading(reach);
    if (!(this.sizes.sizeOf(leading) > 0)) return N;
    const areOffsets = this.indexRoles.get(name) === 'places' && reach.minus(leading).constant === 1;
    const lengths = [
      areOffsets ? reach : leading,
      reach.filter(({ factor }) => factor > 0),
      leading.times(4),
      leading.times(N),
    ];
    return lengths[this.raised.get(name) ?? 0];
  }

  /** The K of `a[row * K + k]`, where the length is that times one other size. */
  widthOf(name: string): Polynomial | undefined {
    const length = this.lengthOf(name);
    const [[usage, { index }] = [undefined, { index: N }]] = this.accesses(
      (access) => access.variable === name && !access.count,
    );
    const strides = index.names.filter((each) => length.names.includes(each) && !usage?.variables.has(each));
    return length.terms.length === 1 && length.names.length === 2 && strides.length === 1
      ? Polynomial.of(strides[0])
      : undefined;
  }

  /** Whether the text, as far as it is understood, passes a buffer's length by a little at most. */
  isNearlyLongEnough(name: string): boolean {
    return (this.reach(name)?.minus(this.lengthOf(name)).constant ?? Infinity) <= SLIP;
  }
}
