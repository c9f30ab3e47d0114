import { type Operation, statementsIn } from '../agpu/ir';
import type { Place } from '../wgsl/source';
import { Caches } from './caches';
import { type CompiledBlock, type Instruction, optimize } from './compiler/optimize';
import { type Demand, NO_DEMAND, PER_WARP, scaled, sumOf } from './demand';
import { splitsOf } from './divergence';
import type { GpuProfile } from './gpu-profile';
import { criticalPath } from './latency';
import type { Launch } from './occupancy';
import type { AccessSample, DispatchSample } from './sample/counts';
import { LINE_BYTES } from './sample/request';

/** A warp issues an instruction in this share of the time that it takes to get its result. */
const ISSUE_SHARE = 0.4;
/** A branch costs as much time as so many dependent instructions. */
const BRANCH_LATENCIES = 4;

/** Dispatches of one kernel that are alike, and a sample of one of them. */
export interface SampledPass {
  entry: string;
  place: Place;
  workgroupBytes: number;
  dispatches: number;
  /** In an average one of them. */
  workgroups: number;
  sample: DispatchSample;
}

/** All that the estimate of some like dispatches needs. */
export interface Load extends Launch {
  dispatches: number;
  /** Of an average workgroup. */
  demand: Demand;
  /** How many times as long the longest workgroup runs. */
  imbalance: number;
}

/** A part of a workgroup's demand, and where it comes from. */
export interface Charge {
  line: Place;
  demand: Demand;
  block?: CompiledBlock;
  instruction?: Instruction;
  access?: AccessSample;
  /** It is the cost of a turn of a loop that is not unrolled. */
  isLoopOverhead?: boolean;
}

/** A branch or a loop that leaves lanes idle, with the demand of all that it governs and the part that idle lanes make. */
interface SplitDemand {
  line: Place;
  isLoop: boolean;
  all: Demand;
  idle: Demand;
}

export interface Pass extends SampledPass, Load {
  charges: Charge[];
  splits: SplitDemand[];
  caches: Caches;
}

/** Compilers join the loads of four neighbouring words of workgroup memory, which then take two turns at least. */
function withJoinedLoads(instruction: Instruction, access: AccessSample | undefined): Instruction {
  const { operation, isShifted, share } = instruction;
  if (operation.kind !== 'load' || !isShifted || !access || access.joinable < 0.7 * access.runs) return instruction;
  return { ...instruction, share: share * Math.max(1 / 4, access.requests / access.turns / 2) };
}

function chargesOf(block: CompiledBlock, sample: DispatchSample, caches: Caches, gpu: GpuProfile): Charge[] {
  const [runs, warps] = [sample.blocks.runs[block.block.id], sample.blocks.warps[block.block.id]];
  if (!runs) return [];
  const lanes = warps * gpu.warp;
  const waitOf = (operation: Operation): number => caches.latencyOf(operation);
  const path = criticalPath(block, ({ operation, cost, share }) => {
    const steps = operation.kind === 'control' ? BRANCH_LATENCIES : cost.issued + 3 * cost.special;
    return share * (waitOf(operation) || steps * gpu.arithmeticLatency + cost.shuffles * gpu.nearLatency);
  });
  const issueTime = ({ cost, share }: Instruction): number => cost.issued * share * ISSUE_SHARE * gpu.arithmeticLatency;
  const charges = block.instructions.map((instruction): Charge => {
    const { operation, cost, share } = instruction;
    const access = sample.accesses.get(operation);
    const onPath = runs * (path.get(instruction) ?? 0);
    const waits = waitOf(operation) > 0;
    const own: Partial<Demand> = {
      issue: (cost.issued * share * lanes) / gpu.floatRate,
      integer: (cost.integer * share * lanes) / gpu.integerRate,
      special: (cost.special * share * lanes) / gpu.specialRate,
      workgroup: (cost.shuffles * share * 4 * lanes) / gpu.workgroupRate,
      wait: waits ? onPath : 0,
      chain: Math.max(waits ? 0 : onPath, runs * issueTime(instruction)),
    };
    const traffic = access ? caches.demandOf(operation, access) : NO_DEMAND;
    // A load that the compiler leaves out would have hit the near cache, so only that is spared.
    const spared = scaled(traffic, share - 1, ['near', 'workgroup', 'issue']);
    const isOwn = 'array' in operation;
    const demand = sumOf([own, ...(isOwn ? [scaled(traffic, share)] : [traffic, spared])]);
    return { line: operation.line, demand, block, instruction, access };
  });
  const loop = block.startsTurn ? block.loops.at(-1) : undefined;
  if (loop?.form !== 'open') return charges;
  const overhead = { issue: (gpu.loopInstructions * lanes) / gpu.floatRate, chain: runs * gpu.loopLatency };
  return [...charges, { line: loop.loop.line, demand: sumOf([overhead]), block, isLoopOverhead: true }];
}

/** A barrier is passed as often as the block before it is run. */
function barrierCharges({ kernel, blocks }: DispatchSample, gpu: GpuProfile): Charge[] {
  let runs = 0;
  return statementsIn(kernel.body).flatMap((statement): Charge[] => {
    if (statement.kind === 'block') runs = blocks.runs[statement.id];
    if (statement.kind !== 'barrier' || kernel.lanes <= gpu.warp) return [];
    return [{ line: statement.line, demand: sumOf([{ chain: runs * gpu.barrierTime }]) }];
  });
}

/** WebGPU fills workgroup memory with zeros before a workgroup starts. */
function zeroingCharge({ place, workgroupBytes, sample }: SampledPass, gpu: GpuProfile): Charge {
  const turns = Math.ceil(workgroupBytes / LINE_BYTES);
  const demand = {
    workgroup: (turns * LINE_BYTES) / gpu.workgroupRate,
    issue: (turns * gpu.warp) / gpu.floatRate,
    chain: turns && gpu.barrierTime + (workgroupBytes / 4 / sample.kernel.lanes) * gpu.arithmeticLatency,
  };
  return { line: place, demand: sumOf([demand]) };
}

function splitDemands(sample: DispatchSample, charges: Charge[]): SplitDemand[] {
  const splits = splitsOf(sample);
  const byBlock = new Map<CompiledBlock, Demand>();
  for (const { block, demand } of charges) if (block) byBlock.set(block, sumOf([byBlock.get(block) ?? {}, demand]));
  const found = new Map<Place, SplitDemand>();
  for (const [{ block }, demand] of byBlock) {
    for (const { line, isLoop, needed } of splits.get(block) ?? []) {
      const before = found.get(line);
      const idle = sumOf([before?.idle ?? {}, scaled(demand, 1 - needed, PER_WARP)]);
      found.set(line, { line, isLoop, idle, all: sumOf([before?.all ?? {}, demand]) });
    }
  }
  return [...found.values()];
}

/** Turns a sample's counts into time on one GPU. `workingSet` is the bytes that the whole run touches. */
export function passOf(sampled: SampledPass, gpu: GpuProfile, workingSet: number): Pass {
  const { sample } = sampled;
  const caches = new Caches(sample, gpu, workingSet);
  const blocks = optimize(sample.kernel, sample.blocks).map((block) => ({
    ...block,
    instructions: block.instructions.map((each) => withJoinedLoads(each, sample.accesses.get(each.operation))),
  }));
  const charges = [
    zeroingCharge(sampled, gpu),
    ...blocks.flatMap((block) => chargesOf(block, sample, caches, gpu)),
    ...barrierCharges(sample, gpu),
  ];
  const demand = sumOf(charges.map((charge) => charge.demand));
  const splits = splitDemands(sample, charges);
  return { ...sampled, lanes: sample.kernel.lanes, imbalance: sample.imbalance, demand, charges, splits, caches };
}
