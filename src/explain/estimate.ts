import type { Demand } from './demand';
import type { GpuProfile } from './gpu-profile';
import { occupancyOf } from './occupancy';
import type { Load } from './pass';

/** Resources work side by side, but never perfectly. The time is the root of the sum of their times to this power. */
const OVERLAP_POWER = 2.5;

/** What can hold a dispatch up. */
export type Resource = 'memory' | 'cache' | 'workgroup' | 'atomics' | 'arithmetic' | 'latency' | 'starts';

/** Of the parts of a demand that belong to one resource, the largest counts. Only latencies add up. */
export const PARTS: Record<Exclude<Resource, 'starts'>, (keyof Demand)[]> = {
  memory: ['memory'],
  cache: ['cache', 'near'],
  workgroup: ['workgroup'],
  atomics: ['atomics', 'queue'],
  arithmetic: ['issue', 'integer', 'special'],
  latency: ['wait', 'chain'],
};

export interface Estimate {
  /** Of all the dispatches, and the part of it that lies between them. */
  seconds: number;
  gaps: number;
  /** How long each resource would need if nothing else held it up. */
  busy: Record<Resource, number>;
  /** The share of the time that each is to blame for, in seconds. With `gaps` they add up to it. */
  blame: Record<Resource, number>;
  /** The share of the cores that have work, over the time of a dispatch. */
  coreShare: number;
}

export function estimate(load: Load, gpu: GpuProfile): Estimate {
  const { dispatches, workgroups, demand, imbalance } = load;
  const all = dispatches * workgroups;
  const coreShare = workgroups / (Math.ceil(workgroups / gpu.cores) * gpu.cores);
  const onCores = all / coreShare;
  const waves = Math.max(imbalance, workgroups / occupancyOf(load, gpu).fit);
  const busy: Estimate['busy'] = {
    memory: all * demand.memory,
    cache: onCores * Math.max(demand.cache, demand.near),
    workgroup: onCores * demand.workgroup,
    atomics: all * Math.max(demand.atomics, demand.queue),
    arithmetic: onCores * Math.max(demand.issue, demand.integer, demand.special),
    latency: dispatches * waves * (demand.wait + demand.chain),
    starts: all / gpu.workgroupStartRate,
  };
  const weight = Object.values(busy).reduce((sum, time) => sum + time ** OVERLAP_POWER, 0);
  const running = weight ** (1 / OVERLAP_POWER);
  const blame = Object.entries(busy).map(([name, time]) => [name, (running * time ** OVERLAP_POWER) / weight]);
  const gaps = dispatches * gpu.dispatchTime;
  return { seconds: gaps + running, gaps, busy, blame: Object.fromEntries(blame), coreShare };
}
