import type { Buffer, Machine } from '../../../../gpu/machine';
import type { Progress } from '../../../workload';
import type { SearchResults } from '../results';
import type { Table } from '../arrange/table';

/** What a search tells of itself between two steps. */
export interface Glimpse {
  /** Nodes that wait, by depth. */
  frontier?: number[];
  points?: Progress['points'];
}

/** One step of the ladder, set up for a problem. It takes any problem with the same items and some of the options. */
export type Engine = (findings: SearchResults, loaded: LoadedTable) => AsyncGenerator<Glimpse, void>;

/** The bindings of rules.wgsl. */
export type LoadedTable = {
  rules: { open: number; fewest: number; windows: number };
  masks: Buffer;
  windows: Buffer;
};

export function upload(machine: Machine, label: string, data: ArrayBufferView): Buffer {
  const buffer = machine.allocate(label, data.byteLength);
  machine.write(buffer, data);
  return buffer;
}

export function loadTable(machine: Machine, { open, fewest, windows, masks }: Table): LoadedTable {
  return {
    rules: { open, fewest: Number(fewest), windows: windows.length / 2 },
    masks: upload(machine, 'masks', masks),
    windows: upload(machine, 'windows', windows),
  };
}

/** How many threads may each do their dearest node in one dispatch, without holding up a slow GPU for seconds. */
export function affordableThreads({ fewest, windows, words }: Table): number {
  let dearest = 0;
  for (let window = 0; window < windows.length; window += 2) dearest += windows[window];
  return Math.max(256, Math.floor(2 ** (fewest ? 30 : 33) / ((dearest + 1) * words)));
}
