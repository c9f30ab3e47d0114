import type { Bindings, Buffer, Kernel } from '../../../gpu/machine';
import { fold } from '../../common/grid';
import type { Job, Variant } from '../../workload';
import type { Problem } from './problem';

/** Sets a step up for segments of up to `longest` masks, and gives what queues its work on one. */
type Passes = (job: Job<Problem>, longest: number) => Promise<(bindings: Bindings, count: number) => void>;

export interface FilterVariant extends Variant<Problem> {
  passes: Passes;
  masksPerLane: number;
  keepsOrder: boolean;
}

export type FilterJob = Job<Problem, FilterVariant>;

/** In 3-single-pass.wgsl. */
export const MASKS_PER_LANE = 32;
const TILE_BYTES = 128;

export const atomic: Passes = async ({ compile, machine }) => {
  const append = await compile('main');
  return (bindings, count) => {
    machine.clear(bindings.kept as Buffer);
    machine.dispatch(append, bindings, fold(Math.ceil(count / append.lanes)));
  };
};

export const scanned: Passes = async ({ compile, machine }, longest) => {
  const [flag, scan, spread, scatter] = await Promise.all(
    ['flag', 'scan', 'spread', 'scatter'].map((entry) => compile(entry)),
  );
  const fanIn = Math.max(2, scan.lanes);
  const levels = [machine.allocate('offsets', 4 * longest)];
  do levels.push(machine.allocate('sums', 4 * Math.ceil(levels.at(-1)!.bytes / 4 / fanIn)));
  while (levels.at(-1)!.bytes > 4);

  return (bindings, count) => {
    const pass = (kernel: Kernel, level: number, length: number): void => {
      const buffers = { offsets: levels[level], sums: levels[level + 1] };
      machine.dispatch(kernel, { ...bindings, ...buffers, length }, fold(Math.ceil(length / kernel.lanes)));
    };
    const scanAll = (level: number, length: number): void => {
      pass(scan, level, length);
      if (length <= fanIn) return;
      scanAll(level + 1, Math.ceil(length / fanIn));
      pass(spread, level, length);
    };
    pass(flag, 0, count);
    scanAll(0, count);
    pass(scatter, 0, count);
  };
};

export const singlePass: Passes = async ({ compile, machine }, longest) => {
  const filter = await compile('main');
  const tilesOf = (count: number): number => Math.ceil(count / filter.lanes / MASKS_PER_LANE);
  const tiles = machine.allocate('tiles', TILE_BYTES * tilesOf(longest));
  return (bindings, count) => {
    machine.clear(tiles);
    machine.dispatch(filter, { ...bindings, tiles }, fold(tilesOf(count)));
  };
};
