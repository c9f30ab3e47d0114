import type { Counts, LineProfile, ModelShape, Profile } from '../../agpu/report';
import { COUNT_NAMES } from '../../agpu/tally';
import { namePlace } from '../../wgsl/source';

/** The model's counts for a whole run, scaled up from samples of its dispatches. */
export class ScaledCounts {
  private readonly lines = new Map<string, LineProfile>();
  private readonly totals = { span: 0, time: 0, dispatches: 0, workgroups: 0 };
  private before?: Profile;
  private latest?: Profile;

  /**
   * `profile` is the machine's, which has grown by `sampled` workgroups since `skip`. They stand for so many
   * `dispatches`, of so many `workgroups` each.
   */
  add(profile: Profile, sampled: number, dispatches: number, workgroups: number): void {
    const before = new Map(this.before?.lines.map((line) => [namePlace(line), line]));
    const factor = (dispatches * workgroups) / sampled;
    for (const line of profile.lines) {
      const key = namePlace(line);
      const scaled = { ...line };
      for (const name of COUNT_NAMES)
        scaled[name] = (this.lines.get(key)?.[name] ?? 0) + factor * (line[name] - (before.get(key)?.[name] ?? 0));
      this.lines.set(key, scaled);
    }
    const added = (name: 'steps' | 'span' | 'workgroups'): number => profile[name] - (this.before?.[name] ?? 0);
    const { p, b }: ModelShape = profile.shape;
    this.totals.span += (dispatches * added('span') * added('workgroups')) / sampled;
    this.totals.time +=
      (dispatches * Math.ceil(workgroups / Math.max(1, Math.floor(p / b))) * added('steps')) / sampled;
    this.totals.dispatches += dispatches;
    this.totals.workgroups += dispatches * workgroups;
    this.latest = profile;
  }

  /** Leaves out what the machine has counted so far. */
  skip(profile: Profile): void {
    this.before = profile;
  }

  /** Nothing if nothing was added. */
  get profile(): Profile | undefined {
    const rounded = <T extends object>(counts: T, names: (keyof T)[]): T => ({
      ...counts,
      ...Object.fromEntries(names.map((name) => [name, Math.round(counts[name] as number)])),
    });
    const lines = Array.from(this.lines.values(), (line) => rounded(line, COUNT_NAMES));
    const sums = COUNT_NAMES.map((name) => [name, lines.reduce((sum, line) => sum + line[name], 0)]);
    const totals = rounded(this.totals, ['span', 'time', 'workgroups']);
    return this.latest && { ...this.latest, ...(Object.fromEntries(sums) as Counts), ...totals, lines };
  }
}
