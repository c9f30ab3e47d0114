import { formatDuration, formatRoughMs } from '../format/units';
import { type Place, namePlace } from '../wgsl/source';
import { workingSetOf } from './caches';
import type { Diagnosis, Finding, Limit, LineReport, PassReport } from './diagnosis';
import { PARTS, type Resource } from './estimate';
import { findingsAtScale, findingsOf } from './findings';
import type { GpuProfile } from './gpu-profile';
import { type EstimatedPass, estimatePass, ranked, timesByLimit } from './limits';
import { occupancyOf } from './occupancy';
import { type SampledPass, passOf } from './pass';
import { sentenceOf, AT_LIMIT } from './wording';
import { type Instruction } from './compiler/optimize';
import { type AccessSample } from './sample/counts';

/** An estimate that is further than this factor from the measured time explains nothing. */
const MAX_ERROR = 3;
/** Smaller shares of the time are left out of the lists. */
const MIN_SHARE = 0.002;

export interface SampledRun {
  passes: SampledPass[];
  /** Its copies and clears, and the bytes that they read and write. */
  transfers: { count: number; bytes: number };
  /** How often the GPU's clock was started again. */
  restarts: number;
  /** The GPU's own time, and the time of the whole run where the CPU had a part in it. */
  measured?: { deviceMs: number; wallMs?: number };
  doubt?: string;
}

function sum<T>(items: T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** Shares out the time that each resource is to blame for, among the lines that make demands of it. */
function blameLines(pass: EstimatedPass): { line: Place; limit: Limit; seconds: number }[] {
  const blamed = (Object.keys(PARTS) as (keyof typeof PARTS)[]).flatMap((resource) => {
    const largest = PARTS[resource].reduce((a, b) => (pass.demand[b] > pass.demand[a] ? b : a));
    const parts = resource === 'latency' ? PARTS[resource] : [largest];
    const whole = sum(parts, (part) => pass.demand[part]);
    return pass.charges.map(({ line, demand }) => ({
      line,
      limit: pass.limits[resource],
      seconds: whole && (pass.blame[resource] * sum(parts, (part) => demand[part])) / whole,
    }));
  });
  const starts: Resource = 'starts';
  return [
    ...blamed.filter(({ seconds }) => seconds > 0),
    { line: pass.place, limit: pass.limits[starts], seconds: pass.blame[starts] },
    { line: pass.place, limit: 'dispatches', seconds: pass.gaps },
  ];
}

function lineReports(passes: EstimatedPass[], seconds: number): LineReport[] {
  const byLine = new Map<string, { line: Place; times: [Limit, number][] }>();
  for (const { line, limit, seconds: time } of passes.flatMap(blameLines)) {
    const key = namePlace(line);
    (byLine.get(key) ?? byLine.set(key, { line, times: [] }).get(key)!).times.push([limit, time]);
  }
  return [...byLine.values()]
    .map(({ line: { file, line }, times }) => ({
      file,
      line,
      share: sum(times, ([, time]) => time) / seconds,
      limit: ranked(times)[0][0],
    }))
    .filter(({ share }) => share >= MIN_SHARE)
    .sort((a, b) => b.share - a.share);
}

function timesOf(passes: EstimatedPass[]): [Limit, number][] {
  return passes.flatMap((pass) => [...timesByLimit(pass, pass.limits)]);
}

function passReports(passes: EstimatedPass[], gpu: GpuProfile): PassReport[] {
  return [...new Set(passes.map(({ entry }) => entry))].map((entry) => {
    const own = passes.filter((pass) => pass.entry === entry);
    const longest = own.reduce((a, b) => (b.seconds > a.seconds ? b : a));
    const workgroups = Math.round(longest.workgroups);
    return {
      entry,
      dispatches: sum(own, ({ dispatches }) => dispatches),
      estimateMs: 1000 * sum(own, ({ seconds }) => seconds),
      limit: ranked(timesOf(own))[0][0],
      occupancy: { ...occupancyOf({ ...longest, workgroups }, gpu), workgroups, lanes: longest.lanes },
    };
  });
}

function doubtOf(estimateMs: number, { measured, doubt }: SampledRun): string | undefined {
  if (doubt || !measured || Math.max(estimateMs / measured.deviceMs, measured.deviceMs / estimateMs) <= MAX_ERROR)
    return doubt;
  return `Lockstep cannot explain this run: its kernels took ${formatDuration(measured.deviceMs)}, and the estimate is ${formatRoughMs(estimateMs)}.`;
}

/** The CPU's part is measured, and not estimated. */
function hostMsOf({ measured }: SampledRun): number {
  return measured?.wallMs ? Math.max(0, measured.wallMs - measured.deviceMs) : 0;
}

/** What takes time beside the kernels. */
function otherParts(run: SampledRun, gpu: GpuProfile): PassReport[] {
  const { count, bytes } = run.transfers;
  const [moving, starting] = [bytes / gpu.memoryRate, count * gpu.dispatchTime];
  const parts: PassReport[] = [
    {
      entry: 'Copies and clears',
      dispatches: count,
      estimateMs: 1000 * (moving + starting),
      limit: moving > starting ? 'memory' : 'dispatches',
    },
    {
      entry: 'Starting the clock',
      dispatches: 0,
      estimateMs: 1000 * run.restarts * gpu.restartTime,
      limit: 'dispatches',
    },
    { entry: 'The CPU, as measured', dispatches: 0, estimateMs: hostMsOf(run), limit: 'dispatches' },
  ];
  return parts.filter(({ estimateMs }) => estimateMs);
}

/** Whether no pass fills the GPU, or keeps it busy for much longer than a dispatch takes to start. */
function isTooSmall(passes: EstimatedPass[], gpu: GpuProfile): boolean {
  // A few workgroups for each core can keep it busy, if they seldom wait.
  const keepsCoresBusy = ({ workgroups, busy, seconds }: EstimatedPass): boolean =>
    workgroups >= gpu.cores && busy.arithmetic > AT_LIMIT * seconds;
  const leavesRoom = (pass: EstimatedPass): boolean =>
    pass.workgroups < occupancyOf(pass, gpu).fit / 2 && !keepsCoresBusy(pass);
  return passes.length > 0 && passes.every((pass) => leavesRoom(pass) || pass.seconds < 2 * pass.gaps);
}

/** Sums something over every access of a run. */
function totalOf(
  passes: EstimatedPass[],
  amountOf: (access: AccessSample, instruction: Instruction) => number,
): number {
  const inWorkgroup = ({ charges }: EstimatedPass): number =>
    sum(charges, ({ access, instruction }) => (access ? amountOf(access, instruction!) : 0));
  return Math.round(sum(passes, (pass) => pass.dispatches * pass.workgroups * inWorkgroup(pass)));
}

/** From samples of a run and a GPU's profile to its time, its limit and its findings. `pause` is awaited between steps. */
export async function diagnose(run: SampledRun, gpu: GpuProfile, pause: () => Promise<void>): Promise<Diagnosis> {
  const { transfers, measured } = run;
  const workingSet = workingSetOf(run.passes.map(({ sample }) => sample));
  const passes: EstimatedPass[] = [];
  for (const pass of run.passes) {
    passes.push(estimatePass(passOf(pass, gpu, workingSet), gpu));
    await pause();
  }
  const others = otherParts(run, gpu);
  const hostMs = hostMsOf(run);
  const estimateMs = 1000 * sum(passes, (pass) => pass.seconds) + sum(others, (part) => part.estimateMs);
  // Starting the clock is the lab's doing, and so is never the limit.
  const times = ranked<Limit>([
    ...timesOf(passes),
    ['memory', transfers.bytes / gpu.memoryRate],
    ['dispatches', transfers.count * gpu.dispatchTime + hostMs / 1000],
  ]);
  const findings = findingsOf(passes, estimateMs / 1000, gpu, workingSet);
  await pause();
  const isNew = (finding: Finding): boolean => !findings.some(({ message }) => message === finding.message);
  const total = (amountOf: Parameters<typeof totalOf>[1]): number => totalOf(passes, amountOf);
  const diagnosis = {
    gpu: gpu.name,
    source: gpu.source,
    estimateMs,
    measuredMs: measured && (measured.wallMs ?? measured.deviceMs),
    limit: times[0][0],
    doubt: doubtOf(estimateMs - hostMs, run),
    findings,
    findingsAtScale: isTooSmall(passes, gpu) ? findingsAtScale(passes, gpu, workingSet).filter(isNew) : undefined,
    resources: times
      .map(([limit, seconds]) => ({ limit, ms: 1000 * seconds, share: (1000 * seconds) / estimateMs }))
      .filter(({ share }, rank) => !rank || share >= MIN_SHARE),
    passes: [...passReports(passes, gpu), ...others],
    lines: lineReports(passes, estimateMs / 1000),
    loadedBytes: total(({ buffer, bytes }, { operation, share }) =>
      buffer && operation.kind === 'load' ? bytes * share : 0,
    ),
    sectors: total(({ sectorBytes }) => sectorBytes / gpu.sectorBytes),
    bankConflicts: total(({ buffer, turns, idealTurns }, { operation }) =>
      buffer || 'array' in operation ? 0 : turns - idealTurns,
    ),
    memoryBytes: transfers.bytes + gpu.memoryRate * sum(passes, ({ busy }) => busy.memory),
  };
  const waitsForHost = hostMs > estimateMs / 2 && !diagnosis.doubt;
  const sentence = waitsForHost
    ? `Dispatches are the limit. The GPU works for only ${formatDuration(measured!.deviceMs)}, and waits for the CPU between them.`
    : sentenceOf(diagnosis);
  return { ...diagnosis, sentence };
}
