// The host's half of strips.wgsl.
import { BAND } from '../template/ladder';
import { byBandKernel, workgroupBytesOf } from '../template/panels';
import type { Recurrence } from '../template/recurrence';
import type { TableVariant } from '../template/schedule';
import { MAX_LOOP } from './energies';
import turner from './turner.wgsl?raw';
import zuker from './zuker.wgsl?raw';

const ROWS = 4;
const COLUMNS = 32;
/** Three kinds of loop, in a ring of diagonals. */
const STEM_BYTES_PER_POINT = 3 * (MAX_LOOP + 2 + ROWS) * 4;
/** The workgroup memory beside the lanes' shares, rounded up. */
const STRIP_BYTES = 6000;

export const STRIPS: TableVariant = {
  id: 'strips',
  title: 'Strips',
  summary: 'A dispatch fills four diagonals, and a pair works out its part of an interior loop only once.',
  files: ['strips.wgsl', ...BAND.files],
  modelPoints: BAND.modelPoints,
  unavailable(_, problem) {
    const { texts } = (problem as { recurrence: Recurrence }).recurrence;
    const isShipped = texts['zuker.wgsl'] === zuker && texts['turner.wgsl'] === turner;
    return isShipped ? undefined : 'it relies on zuker.wgsl and turner.wgsl as they are shipped.';
  },
  createSchedule(job, overrides, cell) {
    const { machine, tuning } = job;
    const lanes = Math.min(machine.info.limits.lanes, (workgroupBytesOf(job) - STRIP_BYTES) / cell.bytes);
    return byBandKernel(job, overrides, cell, {
      entry: 'fill_strip',
      cells: COLUMNS - (ROWS - 1),
      diagonals: ROWS,
      sharers: Math.min(tuning.table.stripSharers, Math.floor(lanes / (ROWS * COLUMNS))),
      allocate: ({ points }) => ({ stems: machine.allocate('stems', points * STEM_BYTES_PER_POINT) }),
    });
  },
};
