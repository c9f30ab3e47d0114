/**
 * What an average workgroup, or a part of its text, asks of a GPU, in seconds. For a resource that is the time that the
 * whole GPU's would be busy with it. `wait` and `chain` are the workgroup's own time if it had the GPU to itself:
 * waiting for loads, and for its other instructions one after another.
 */
export const NO_DEMAND = {
  memory: 0,
  cache: 0,
  near: 0,
  workgroup: 0,
  atomics: 0,
  queue: 0,
  issue: 0,
  integer: 0,
  special: 0,
  wait: 0,
  chain: 0,
};

export type Demand = typeof NO_DEMAND;
export const DEMANDS = Object.keys(NO_DEMAND) as (keyof Demand)[];

/** The parts of a demand that the instructions of warps make, whatever their lanes touch. */
export const PER_WARP: (keyof Demand)[] = ['issue', 'integer', 'special', 'workgroup', 'near'];

export function sumOf(demands: Iterable<Partial<Demand>>): Demand {
  const sum = { ...NO_DEMAND };
  for (const demand of demands) for (const name of DEMANDS) sum[name] += demand[name] ?? 0;
  return sum;
}

/** Without `names`, all parts are scaled. With them, the others are left out. */
export function scaled(demand: Demand, factor: number, names = DEMANDS): Demand {
  const result = { ...NO_DEMAND };
  for (const name of names) result[name] = demand[name] * factor;
  return result;
}

/** What `demand` has beyond `other`, in each part. */
export function beyond(demand: Demand, other: Demand): Demand {
  const result = { ...NO_DEMAND };
  for (const name of DEMANDS) result[name] = Math.max(0, demand[name] - other[name]);
  return result;
}
