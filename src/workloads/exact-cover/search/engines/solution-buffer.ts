import { type Bindings, type Buffer, type Machine, range } from '../../../../gpu/machine';
import { upload } from '../../../common/buffers';
import type { SearchResults } from '../results';

/** The words of `Harvest` in harvest.wgsl. */
const [NODES, SOLUTIONS, DISTINCT, LISTED, STATUS, ROWS] = [0, 2, 4, 6, 7, 8];
const HEAVY = 4096;
const LIST_WORDS = 2 ** 19;
/** A count lists a few solutions a slice, for the picture and the check. */
const SAMPLE_ROWS = 16;
/** For candidates to be first, and for heavy solutions. */
const SOME_ROWS = 1024;

/** The host's side of harvest.wgsl, for one search. */
export class SolutionBuffer {
  readonly bindings: Bindings;
  private readonly buffer: Buffer;
  private readonly notes: Buffer;
  private readonly rows: number;

  constructor(
    private readonly machine: Machine,
    private readonly results: SearchResults,
    private readonly depth: number,
    room = Infinity,
  ) {
    const { choices } = results.arrangement.table;
    const notes = new Uint32Array(choices.length + depth).fill(2 ** 32 - 1);
    let heaviest = 1;
    choices.forEach((choice, slot) => {
      notes[slot] = Math.min(HEAVY, choice?.options.length || 1);
      heaviest = Math.max(heaviest, notes[slot]);
    });
    const listing = results.find !== 'count';
    const wanted = results.find === 'all' ? Infinity : listing || heaviest ** depth >= HEAVY ? SOME_ROWS : SAMPLE_ROWS;
    this.rows = Math.min(room, wanted, Math.floor(LIST_WORDS / (depth + 1)));
    this.notes = upload(machine, 'notes', notes);
    this.buffer = machine.allocate('harvest', 4 * (ROWS + this.rows * (depth + 1)));
    const [first, weighted] = [results.find === 'first', heaviest > 1 && !listing];
    const goal = {
      first: +first,
      listing: +listing,
      weighted: +weighted,
      rows: this.rows,
      depth,
      slots: choices.length,
    };
    this.bindings = { goal, notes: this.notes, harvest: this.buffer };
  }

  /** Reads what the queued work gathers, and empties the buffer for the work that is queued next. */
  async drain(keepStatus: boolean): Promise<{ status: number; accept(): void }> {
    const reading = this.machine.read(this.buffer);
    this.machine.clear(range(this.buffer, 0, 4 * (keepStatus ? STATUS : ROWS)));
    const words = new Uint32Array(await reading);
    return { status: words[STATUS], accept: () => this.accept(words) };
  }

  private accept(words: Uint32Array): void {
    const { results, depth, notes } = this;
    const wide = (at: number): bigint => BigInt(words[at]) + (BigInt(words[at + 1]) << 32n);
    results.nodes += Number(wide(NODES));
    results.addCounted(wide(SOLUTIONS), wide(DISTINCT));
    const before = results.earliest;
    for (let row = 0; row < Math.min(this.rows, words[LISTED]); row++) {
      const at = ROWS + row * (depth + 1);
      const path: number[] = [];
      for (let level = 0; level < Math.min(depth, words[at]); level++) path.push(words[at + 1 + level]);
      results.addPath(path);
    }
    if (results.earliest !== before)
      this.machine.write(range(notes, notes.bytes - 4 * depth), Uint32Array.from(results.earliest!));
  }

  free(): void {
    this.machine.free(this.buffer);
    this.machine.free(this.notes);
  }
}
