import { isMemoryOperation } from '../agpu/ir';
import { formatBytes, formatCount, formatNumber, formatPlural, formatRoughCount } from '../format/units';
import type { Place } from '../wgsl/source';
import { DIVISION, isIntegerDivision } from './compiler/costs';
import { type Demand, PER_WARP, beyond, scaled, sumOf } from './demand';
import type { Limit } from './diagnosis';
import type { GpuProfile } from './gpu-profile';
import { occupancyOf } from './occupancy';
import type { Charge, Load, Pass } from './pass';

/** Where the cure is to do several things at once, its gain is reckoned for so many. */
export const AT_ONCE = 4;
/** A count must be this many times the least possible to be called a waste. */
const EXCESS = 1.4;
/** The size that small workgroups are compared with. */
const GOOD_LANES = 256;

export type Topic =
  | 'scattered'
  | 'reloaded'
  | 'reloaded-tile'
  | 'own-array'
  | 'banks'
  | 'contended'
  | 'many-atomics'
  | 'contended-tile'
  | 'split'
  | 'uneven-loop'
  | 'division'
  | 'open-loop'
  | 'waiting'
  | 'few-workgroups'
  | 'small-workgroups'
  | 'large-tiles'
  | 'little-work'
  | 'many-dispatches'
  | 'many-sweeps';

/** Something that a pass does and need not. */
export interface Waste {
  topic: Topic;
  line: Place;
  /** The limits that it can be the cause of. Of these, a finding has the one that its cure eases most. */
  kinds: Limit[];
  /** It goes on from "Line 12" if it starts in lower case. */
  fact: string;
  /** The same load without it. */
  cure(load: Load): Load;
}

function saving(demand: Demand): Waste['cure'] {
  return (load) => ({ ...load, demand: beyond(load.demand, demand) });
}

function times(ratio: number): string {
  return `${formatNumber(ratio, 2)} times`;
}

function storageWastes(pass: Pass, { line, demand, instruction, access }: Required<Charge>, gpu: GpuProfile): Waste[] {
  const { operation } = instruction;
  if (!isMemoryOperation(operation) || !access.buffer) return [];
  const name = `'${operation.region.name}'`;
  if (access.atomicSteps) {
    const atomics = (access.bytes / 4) * pass.workgroups * pass.dispatches;
    // A lone atomic waits for no other.
    if (atomics < 2) return [];
    const count = formatRoughCount(atomics);
    const cure = saving(scaled(demand, 1, ['atomics', 'queue']));
    return demand.queue > demand.atomics
      ? [
          {
            topic: 'contended',
            line,
            kinds: ['atomics'],
            cure,
            fact: `makes ${count} atomics queue for the same few words of ${name}.`,
          },
        ]
      : [
          {
            topic: 'many-atomics',
            line,
            kinds: ['atomics'],
            cure,
            fact: `sends ${count} atomics to ${name}, one by one.`,
          },
        ];
  }
  // Neighbouring words that start in the middle of a sector take one more, which is no waste to speak of.
  const isSparse = access.memoryBytes > EXCESS * access.usedBytes;
  const least = isSparse
    ? Math.max(access.bytes, access.requests * gpu.sectorBytes)
    : access.bytes + access.requests * gpu.sectorBytes;
  if (access.sectorBytes > EXCESS * least) {
    const ideal = sumOf([pass.caches.coalescedDemandOf(operation, access)]);
    const cure = saving(beyond(scaled(demand, 1, ['memory', 'cache', 'near']), ideal));
    const fact = `moves ${times(access.sectorBytes / access.wantedBytes)} the bytes of ${name} that it uses.`;
    return [{ topic: 'scattered', line, kinds: ['memory', 'cache'], cure, fact }];
  }
  const fetched = [...pass.sample.accesses].filter(
    ([other, { buffer }]) => other.kind === 'load' && buffer === access.buffer,
  );
  const reuse =
    fetched.reduce((sum, [, each]) => sum + each.bytes, 0) /
    fetched.reduce((sum, [, each]) => sum + each.cacheBytes, 0);
  if (operation.kind !== 'load' || reuse < AT_ONCE) return [];
  const cure = saving(scaled(demand, 1 - 1 / AT_ONCE, ['near', 'cache', 'issue', 'integer', 'wait']));
  return [
    {
      topic: 'reloaded',
      line,
      kinds: ['cache', 'latency', 'arithmetic'],
      cure,
      fact: `loads words of ${name} that its workgroup loads ${times(reuse)} each.`,
    },
  ];
}

function workgroupWastes(pass: Pass, { line, demand, instruction, access }: Required<Charge>): Waste[] {
  const { operation, share } = instruction;
  if (!isMemoryOperation(operation) || access.buffer) return [];
  const name = `'${operation.region.name}'`;
  const ways = access.turns / access.idealTurns;
  const kinds: Limit[] = ['workgroup-memory'];
  if (ways > EXCESS) {
    const cure = saving(scaled(demand, 1 - 1 / ways, ['workgroup']));
    return operation.kind === 'atomic'
      ? [
          {
            topic: 'contended-tile',
            line,
            kinds,
            cure,
            fact: `makes lanes queue ${formatNumber(ways, 2)} deep at the words of ${name}.`,
          },
        ]
      : [
          {
            topic: 'banks',
            line,
            kinds,
            cure,
            fact: `has bank conflicts in ${name}, and takes ${times(ways)} the turns that it needs.`,
          },
        ];
  }
  const stores = [...pass.sample.accesses].filter(
    ([other]) => other.kind === 'store' && other.region === operation.region,
  );
  const reuse = (access.bytes * share) / stores.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  if (operation.kind !== 'load' || reuse < AT_ONCE || !stores.length) return [];
  const cure = saving(scaled(demand, 1 - 1 / AT_ONCE, ['workgroup', 'issue', 'wait']));
  return [{ topic: 'reloaded-tile', line, kinds, cure, fact: `loads each word of ${name} ${times(reuse)}.` }];
}

function instructionWastes(pass: Pass, charge: Charge, gpu: GpuProfile): Waste[] {
  const { line, demand, instruction, access } = charge;
  if (!instruction) return [];
  const { operation, cost, isCarried } = instruction;
  if (operation.kind === 'compute' && isIntegerDivision(operation.name) && cost.special) {
    const cure = saving(scaled(demand, 1 - DIVISION.byConstant.issued / cost.issued));
    return [
      {
        topic: 'division',
        line,
        kinds: ['arithmetic'],
        cure,
        fact: `divides integers, which takes ${cost.issued} instructions.`,
      },
    ];
  }
  if (!access) return [];
  if (operation.kind === 'gather' || operation.kind === 'scatter') {
    const fact = "computes an index into a lane's own array, so the array lies in memory and not in registers.";
    return [{ topic: 'own-array', line, kinds: ['cache', 'memory', 'latency'], cure: saving(demand), fact }];
  }
  const full = charge as Required<Charge>;
  const waiting: Waste = {
    topic: 'waiting',
    line,
    kinds: ['latency'],
    cure: saving(scaled(demand, 1 - 1 / AT_ONCE, ['wait'])),
    fact: isCarried
      ? 'cannot start a load until the one before has arrived.'
      : 'waits for memory with too few loads under way.',
  };
  return [...storageWastes(pass, full, gpu), ...workgroupWastes(pass, full), ...(access.buffer ? [waiting] : [])];
}

/** An open loop costs instructions of its own, and the loads of its turns cannot wait together. */
function loopWastes({ charges }: Pass): Waste[] {
  return charges
    .filter(({ isLoopOverhead }) => isLoopOverhead)
    .map(({ line, demand, block }) => {
      const loop = block!.loops.at(-1)!;
      const inside = loop.isStraight
        ? charges.filter((each) => each.block?.loops.at(-1) === loop && !each.instruction?.isCarried)
        : [];
      const waits = scaled(sumOf(inside.map((each) => each.demand)), 1 - 1 / AT_ONCE, ['wait']);
      const cure = saving(sumOf([scaled(demand, 1 - 1 / AT_ONCE), waits]));
      return {
        topic: 'open-loop',
        line,
        kinds: ['arithmetic', 'latency'],
        cure,
        fact: 'starts a loop that the compiler cannot unroll.',
      };
    });
}

function splitWastes(pass: Pass): Waste[] {
  return pass.splits.map(({ line, isLoop, idle, all }) => {
    const share = `${Math.round((100 * idle.issue) / all.issue)}% of their lanes idle`;
    const fact = isLoop
      ? `runs longer in some lanes than in others, so warps go on with ${share}.`
      : `splits warps, which then run with ${share}.`;
    return { topic: isLoop ? 'uneven-loop' : 'split', line, kinds: ['divergence'], cure: saving(idle), fact };
  });
}

/** The same work in `factor` times as many workgroups. */
function regrouped(load: Load, factor: number, changes: Partial<Load> = {}): Load {
  return { ...load, workgroups: load.workgroups * factor, demand: scaled(load.demand, 1 / factor), ...changes };
}

function launchWastes(pass: Pass, gpu: GpuProfile): Waste[] {
  const { place: line, lanes, workgroups, workgroupBytes } = pass;
  const { fit, limitedBy } = occupancyOf(pass, gpu);
  const waste = (topic: Topic, fact: string, cure: Waste['cure']): Waste => ({
    topic,
    line,
    kinds: ['occupancy'],
    fact,
    cure,
  });
  if (workgroups < fit / 2) {
    const fact = `${formatPlural(Math.round(workgroups), 'workgroup')} cannot fill this GPU, which has room for ${formatCount(fit)} at once.`;
    return [waste('few-workgroups', fact, (load) => regrouped(load, fit / workgroups))];
  }
  if (limitedBy === 'workgroup-memory') {
    const fact = `Each workgroup takes ${formatBytes(workgroupBytes)} of workgroup memory, so a core holds only ${fit / gpu.cores}.`;
    const zeroing = scaled(pass.charges[0].demand, 1 - 1 / AT_ONCE);
    return [
      waste('large-tiles', fact, (load) => ({ ...saving(zeroing)(load), workgroupBytes: workgroupBytes / AT_ONCE })),
    ];
  }
  if (lanes >= GOOD_LANES / 2) {
    const fact = `${formatRoughCount(workgroups)} workgroups are started, each for very little work.`;
    const cure = (load: Load): Load => {
      const fewer = regrouped(load, 1 / AT_ONCE);
      return { ...fewer, demand: { ...fewer.demand, wait: load.demand.wait } };
    };
    return [waste('little-work', fact, cure)];
  }
  const fact = `A workgroup of ${formatPlural(lanes, 'invocation')} is too small to keep a core busy.`;
  const factor = lanes / GOOD_LANES;
  const cure = (load: Load): Load => {
    const { wait, chain } = load.demand;
    const full = saving(scaled(load.demand, Math.max(0, 1 - lanes / gpu.warp), [...PER_WARP, 'cache']))(load);
    const larger = regrouped(full, factor, { lanes: GOOD_LANES, workgroupBytes: workgroupBytes / factor });
    return { ...larger, demand: { ...larger.demand, wait, chain } };
  };
  return [waste('small-workgroups', fact, cure)];
}

export function wastesOf(pass: Pass, gpu: GpuProfile): Waste[] {
  return [
    ...pass.charges.flatMap((charge) => instructionWastes(pass, charge, gpu)),
    ...loopWastes(pass),
    ...splitWastes(pass),
    ...launchWastes(pass, gpu),
  ];
}
