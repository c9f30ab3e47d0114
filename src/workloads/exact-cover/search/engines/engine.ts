import type { Buffer, Machine } from '../../../../gpu/machine';
import { upload } from '../../../common/buffers';
import type { Job, Progress, Variant } from '../../../workload';
import type { SearchTable } from '../arrange/table';
import type { Problem } from '../problem';
import type { SearchResults } from '../results';

/** What a search tells of itself between two steps. */
export interface SearchProgress {
  /** Nodes that wait, by depth. */
  frontier?: number[];
  points?: Progress['points'];
}

/** One step of the ladder, set up for a problem. It takes any problem with the same items and some of the options. */
export type SearchEngine = (results: SearchResults, loaded: LoadedTable) => AsyncGenerator<SearchProgress, void>;

export interface SearchVariant extends Variant<Problem> {
  createEngine(job: Job<Problem>): Promise<SearchEngine>;
  /** For a slow step: the check has it count parts of no more than this many tests. */
  maxCheckedTests?: number;
}

export type SearchJob = Job<Problem, SearchVariant>;

/** The bindings of rules.wgsl. */
export type LoadedTable = {
  rules: { open: number; fewest: number; windows: number };
  masks: Buffer;
  windows: Buffer;
};

export function loadTable(machine: Machine, { open, fewest, windows, masks }: SearchTable): LoadedTable {
  return {
    rules: { open, fewest: Number(fewest), windows: windows.length / 2 },
    masks: upload(machine, 'masks', masks),
    windows: upload(machine, 'windows', windows),
  };
}

/** How many threads may each do their dearest node in one dispatch, without holding up a slow GPU for seconds. */
export function affordableThreads({ fewest, windows, words }: SearchTable): number {
  let costliest = 0;
  for (let window = 0; window < windows.length; window += 2) costliest += windows[window];
  return Math.max(256, Math.floor(2 ** (fewest ? 30 : 33) / ((costliest + 1) * words)));
}
