import { sumOf } from './demand';
import type { Limit } from './diagnosis';
import { type Estimate, type Resource, estimate } from './estimate';
import type { GpuProfile } from './gpu-profile';
import { occupancyOf } from './occupancy';
import type { Pass } from './pass';

/** With less than this share of the cores at work, or of the lanes in flight, the GPU is mostly empty. */
const MOSTLY = 0.5;
const FEW_LANES = 0.3;

/** A pass with its estimate, and with the limit that each resource stands for in it. */
export interface EstimatedPass extends Pass, Estimate {
  limits: Record<Resource, Limit>;
}

/**
 * A resource can be the limit for a reason that has another name. Cores are slow if few of them have work, and
 * arithmetic is slow if most lanes are idle. Nothing hides latency if few lanes are in flight.
 */
export function estimatePass(pass: Pass, gpu: GpuProfile): EstimatedPass {
  const estimated = estimate(pass, gpu);
  const isEmpty = estimated.coreShare < MOSTLY || pass.lanes < MOSTLY * gpu.warp;
  const idle = sumOf(pass.splits.map((split) => split.idle));
  const isSplit = (part: 'issue' | 'workgroup'): boolean => idle[part] > MOSTLY * pass.demand[part];
  const onCores = (limit: Limit): Limit => (isEmpty ? 'occupancy' : limit);
  const limits: EstimatedPass['limits'] = {
    memory: 'memory',
    atomics: 'atomics',
    cache: onCores('cache'),
    workgroup: onCores(isSplit('workgroup') ? 'divergence' : 'workgroup-memory'),
    arithmetic: onCores(isSplit('issue') ? 'divergence' : 'arithmetic'),
    latency: occupancyOf(pass, gpu).share < FEW_LANES ? 'occupancy' : 'latency',
    starts: 'occupancy',
  };
  return { ...pass, ...estimated, limits };
}

/** For each limit, the longest time of the resources that stand for it. */
export function timesByLimit({ busy, gaps }: Estimate, limits: EstimatedPass['limits']): Map<Limit, number> {
  const times = new Map<Limit, number>([['dispatches', gaps]]);
  for (const [resource, limit] of Object.entries(limits) as [Resource, Limit][])
    times.set(limit, Math.max(times.get(limit) ?? 0, busy[resource]));
  return times;
}

/** Adds up amounts by their keys. Largest first. */
export function ranked<Key>(amounts: Iterable<[Key, number]>): [Key, number][] {
  const sums = new Map<Key, number>();
  for (const [key, amount] of amounts) sums.set(key, (sums.get(key) ?? 0) + amount);
  return [...sums].sort((a, b) => b[1] - a[1]);
}
