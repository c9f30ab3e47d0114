import { roundUp } from '../wgsl/layout';
import type { GpuProfile } from './gpu-profile';

export interface Launch {
  workgroups: number;
  lanes: number;
  workgroupBytes: number;
}

export interface Occupancy {
  /** The workgroups that the GPU can hold at once, and what keeps it from holding more. */
  fit: number;
  limitedBy: 'lanes' | 'workgroups' | 'workgroup-memory';
  /** Those that it does hold, and their share of all the lanes that it could. */
  inFlight: number;
  share: number;
}

export function occupancyOf({ workgroups, lanes, workgroupBytes }: Launch, gpu: GpuProfile): Occupancy {
  const limits: [Occupancy['limitedBy'], number][] = [
    ['lanes', gpu.lanesInFlight / roundUp(lanes, gpu.warp)],
    ['workgroups', gpu.workgroupsInFlight],
    ['workgroup-memory', gpu.workgroupBytesInFlight / workgroupBytes],
  ];
  const [limitedBy, room] = limits.reduce((least, each) => (each[1] < least[1] ? each : least));
  // A core holds whole workgroups, and a measured figure can fall just short of a whole number.
  const fit = gpu.cores * Math.max(1, Math.floor(room / gpu.cores + 0.1));
  const inFlight = Math.min(workgroups, fit);
  return { fit, limitedBy, inFlight, share: Math.min(1, (inFlight * lanes) / gpu.lanesInFlight) };
}
