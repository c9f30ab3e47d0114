import type { Place } from '../wgsl/source';
import { BudgetError } from './errors';
import type { StorageFootprint } from './footprint';
import {
  type Counts,
  type Coverage,
  type Hazard,
  type LineProfile,
  type ModelReport,
  type ModelShape,
  type Warning,
  placed,
} from './report';

const MAX_HAZARDS = 20;
const NO_COUNTS: Counts = {
  steps: 0,
  transactions: 0,
  idealTransactions: 0,
  bankConflicts: 0,
  divergentBranches: 0,
  barriers: 0,
};
export const COUNT_NAMES = Object.keys(NO_COUNTS) as (keyof Counts)[];
const MAX_WARNINGS = 10;

/** A line of a tab, with what has been counted on it. */
export interface CountedLine extends LineProfile {
  id: number;
}

export type HazardDetails = Pick<Hazard, 'message' | 'invocations' | 'address'>;

/** Everything that one machine has counted and found. */
export class Tally {
  /** Whether the dispatch that is running counts. */
  counting = false;
  /** The number of the dispatch that is running, counted or not. */
  dispatch = -1;
  readonly totals = { span: 0, time: 0, dispatches: 0, workgroups: 0, workgroupWords: 0 };
  /** Only where it was asked for, since it slows every access. */
  footprint?: StorageFootprint;
  readonly lines: CountedLine[] = [];
  private readonly byPlace = new Map<string, CountedLine>();
  readonly hazards = new Map<string, Hazard>();
  readonly warnings: Warning[] = [];
  /** Unordered pairs of atomic accesses that are no fault in themselves, but may make the output depend on the order. */
  readonly unordered: Hazard[] = [];
  /** The first line that uses subgroups. */
  subgroupLine?: Place;
  /** An earlier dispatch ran only in part, so this one may see data that no whole run would. */
  dataMissing = false;
  readonly coverage: Coverage = { workgroupsRun: 0, workgroupsDispatched: 0 };

  constructor(
    readonly shape: ModelShape,
    private readonly budget: number,
  ) {}

  checkBudget(work: number): void {
    if (work > this.budget) throw new BudgetError();
  }

  line({ file, line }: Place): CountedLine {
    const key = `${line} ${file}`;
    let known = this.byPlace.get(key);
    if (!known) {
      const samples = { storage: undefined, workgroup: undefined, branch: undefined };
      known = { id: this.lines.length, file, line, ...NO_COUNTS, ...samples };
      this.lines.push(known);
      this.byPlace.set(key, known);
    }
    return known;
  }

  /** Records the first hazard of a kind on a line, or on a pair of lines. */
  hazard(
    kind: Hazard['kind'],
    first: CountedLine,
    second: CountedLine | undefined,
    describe: () => HazardDetails,
  ): void {
    const other = (second ?? first).id;
    const key = `${kind} ${Math.min(first.id, other)} ${Math.max(first.id, other)}`;
    if (this.hazards.has(key) || (this.hazards.size >= MAX_HAZARDS && kind !== 'endless-loop')) return;
    this.hazards.set(key, this.describe(kind, second ? [first, second] : [first], describe()));
  }

  describe(kind: Hazard['kind'], lines: CountedLine[], details: HazardDetails): Hazard {
    return { kind, ...placed(lines), dispatch: this.dispatch < 0 ? undefined : this.dispatch, ...details };
  }

  /** Records the first warning of a kind on a line. */
  warn(kind: Warning['kind'], { file, line }: Place, message: () => string): void {
    const known = this.warnings.some(
      ({ kind: other, places: [at] }) => other === kind && at.file === file && at.line === line,
    );
    if (!known && this.warnings.length < MAX_WARNINGS)
      this.warnings.push({ kind, ...placed([{ file, line }]), message: message() });
  }

  report(): ModelReport {
    const lines = this.lines
      .filter(({ steps }) => steps > 0)
      .map(({ id: _id, ...line }) => line)
      .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
    const counts = { ...NO_COUNTS };
    for (const line of lines) for (const name of COUNT_NAMES) counts[name] += line[name];
    const { workgroupWords } = this.totals;
    const multiplicity = workgroupWords ? Math.floor(this.shape.M / workgroupWords) : undefined;
    return {
      profile: {
        ...counts,
        ...this.totals,
        multiplicity,
        touchedShare: this.footprint?.share,
        shape: this.shape,
        lines,
      },
      // A read that comes too early is a race as well, which says more.
      hazards: [...this.hazards.values()].sort((a, b) => +(a.kind === 'uninitialised') - +(b.kind === 'uninitialised')),
      warnings: [...this.warnings],
      coverage: { ...this.coverage },
    };
  }
}
