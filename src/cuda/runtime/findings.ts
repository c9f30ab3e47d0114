import { type Hazard, type Warning, placed } from '../../agpu/report';
import { type Place, nameLine, namePlace } from '../../wgsl/source';
import type { Variable } from '../tree/tree';

/** The exit codes that a shell reports for a program that a signal has ended. */
export const SIGNALLED = { abort: 134, arithmetic: 136, killed: 137, segmentation: 139 };

/** Ends the program from within a call of the runtime. */
export class Exit extends Error {
  constructor(readonly code: number) {
    super(`The program exited with ${code}.`);
  }
}

/** What the runtime has found wrong with a program: at most one remark of a kind for each line. */
export class Findings {
  readonly hazards: Hazard[] = [];
  readonly warnings: Warning[] = [];
  readonly notes = new Set<string>();
  /** Why the output may differ from that of a build by nvcc. The verdict itself says these. */
  readonly caveats = new Set<string>();
  private readonly seen = new Set<string>();

  hazard(kind: Hazard['kind'], place: Place, message: string): void {
    if (this.isNew(`hazard ${kind}`, place))
      this.hazards.push({ kind, message, ...placed([place]), invocations: [], byRuntime: true });
  }

  warn(kind: Warning['kind'], place: Place, message: string): void {
    if (this.isNew(`warning ${kind}`, place)) this.warnings.push({ kind, message, ...placed([place]) });
  }

  readsUnset({ name, readUnsetAt }: Variable): void {
    this.hazard(
      'uninitialised',
      readUnsetAt!,
      `'${name}' is read at ${nameLine(readUnsetAt!)}, and is never given a first value. It may start as anything.`,
    );
  }

  private isNew(kind: string, place: Place): boolean {
    return this.seen.size < this.seen.add(`${kind} ${namePlace(place)}`).size;
  }

  /** A fault after which the program cannot go on. */
  crash(kind: Hazard['kind'], place: Place, message: string, code = SIGNALLED.segmentation): never {
    this.hazard(kind, place, message);
    throw new Exit(code);
  }
}
