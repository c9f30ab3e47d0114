import { formatCount, formatDuration, formatNumber, formatSi } from '../format/units';
import { ADVICE } from './advice';
import { scaled, sumOf } from './demand';
import type { Finding, Limit } from './diagnosis';
import { estimate } from './estimate';
import type { GpuProfile } from './gpu-profile';
import { type EstimatedPass, estimatePass, ranked, timesByLimit } from './limits';
import { occupancyOf } from './occupancy';
import type { Load } from './pass';
import { AT_ONCE, type Waste, wastesOf } from './wastes';

/** A smaller gain is within the estimate's own error. */
const MIN_GAIN = 1.15;
const MAX_FINDINGS = 5;
/** A problem at scale fills the GPU so many times. */
const WAVES_AT_SCALE = 64;

interface Placed extends Waste {
  pass: EstimatedPass;
}

function groupsOf<T>(items: T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), []);
  for (const item of items) groups.get(keyOf(item))!.push(item);
  return [...groups.values()];
}

/** Wastes that lie in how the passes follow each other. They are put on the line of the pass that takes longest. */
function scheduleWastes(passes: EstimatedPass[], gpu: GpuProfile, workingSet: number): Placed[] {
  const { place: line } = passes.reduce((a, b) => (b.seconds > a.seconds ? b : a));
  const dispatches = passes.reduce((sum, pass) => sum + pass.dispatches, 0);
  if (dispatches < AT_ONCE) return [];
  const gaps: Waste = {
    topic: 'many-dispatches',
    line,
    kinds: ['dispatches'],
    fact: `Each of ${formatCount(dispatches)} dispatches takes ${formatDuration(1000 * gpu.dispatchTime)} to start, however little it does.`,
    cure: (load) => ({ ...load, dispatches: 1, demand: scaled(load.demand, load.dispatches) }),
  };
  const moved = passes.reduce((sum, { busy }) => sum + busy.memory * gpu.memoryRate, 0);
  const sweeps: Waste = {
    topic: 'many-sweeps',
    line,
    kinds: ['memory'],
    fact: `The passes move the same ${formatSi(Number(workingSet.toPrecision(2)), 'B')} through memory ${formatNumber(moved / workingSet, 2)} times.`,
    cure: (load) => {
      const work = scaled(load.demand, AT_ONCE - 1, ['issue', 'integer', 'special', 'workgroup', 'chain']);
      return { ...load, dispatches: load.dispatches / AT_ONCE, demand: sumOf([load.demand, work]) };
    },
  };
  const wastes = moved >= AT_ONCE * workingSet ? [gaps, sweeps] : [gaps];
  return passes.flatMap((pass) => wastes.map((waste) => ({ ...waste, pass })));
}

/** The seconds that curing some wastes saves, in all and by limit. */
function savingOf(wastes: Placed[], gpu: GpuProfile): { seconds: number; byLimit: [Limit, number][] } {
  let seconds = 0;
  const byLimit: [Limit, number][] = [];
  for (const pass of new Set(wastes.map((waste) => waste.pass))) {
    const load = wastes.filter((waste) => waste.pass === pass).reduce((before: Load, { cure }) => cure(before), pass);
    const cured = estimate(load, gpu);
    seconds += pass.seconds - cured.seconds;
    const after = timesByLimit(cured, pass.limits);
    for (const [limit, time] of timesByLimit(pass, pass.limits)) byLimit.push([limit, time - after.get(limit)!]);
  }
  return { seconds, byLimit: ranked(byLimit) };
}

/** The wastes worth curing, largest gain first. `seconds` is the estimate of the whole run. */
export function findingsOf(passes: EstimatedPass[], seconds: number, gpu: GpuProfile, workingSet: number): Finding[] {
  if (!passes.length) return [];
  const wastes = [
    ...passes.flatMap((pass) => wastesOf(pass, gpu).map((waste) => ({ ...waste, pass }))),
    ...scheduleWastes(passes, gpu, workingSet),
  ];
  const gainOf = (cured: Placed[]): number => seconds / (seconds - savingOf(cured, gpu).seconds);
  const findings = groupsOf(wastes, ({ topic, line }) => `${topic} ${line.file}`).flatMap((alike): Finding[] => {
    const together = gainOf(alike);
    if (together < MIN_GAIN) return [];
    const [first, ...others] = groupsOf(alike, ({ line }) => String(line.line))
      .map((onLine) => ({ onLine, gain: gainOf(onLine) }))
      .sort((a, b) => b.gain - a.gain);
    const [[{ topic, line, kinds, fact }]] = ranked(first.onLine.map((waste) => [waste, gainOf([waste])]));
    const [kind] = savingOf(first.onLine, gpu).byLimit.find(([limit]) => kinds.includes(limit)) ?? kinds;
    const lines = others
      .filter(({ gain }) => gain - 1 > (first.gain - 1) / 10)
      .map(({ onLine }) => onLine[0].line.line);
    return [
      {
        kind,
        file: line.file,
        line: line.line,
        gain: first.gain,
        together:
          lines.length && together > MIN_GAIN * first.gain
            ? { lines: lines.sort((a, b) => a - b), gain: together }
            : undefined,
        message: /^[a-z]/.test(fact) ? `Line ${line.line} ${fact}` : fact,
        ...ADVICE[topic],
      },
    ];
  });
  return findings.sort((a, b) => b.gain - a.gain).slice(0, MAX_FINDINGS);
}

/** For a problem that is too small for a GPU: the wastes in the kernels that would show if it were larger. */
export function findingsAtScale(passes: EstimatedPass[], gpu: GpuProfile, workingSet: number): Finding[] {
  const factor = WAVES_AT_SCALE / Math.max(...passes.map((pass) => pass.workgroups / occupancyOf(pass, gpu).fit));
  const larger = passes.map((pass) =>
    estimatePass({ ...pass, workgroups: pass.workgroups * factor, dispatches: pass.dispatches / factor }, gpu),
  );
  const seconds = larger.reduce((sum, pass) => sum + pass.seconds, 0);
  return findingsOf(larger, seconds, gpu, workingSet).filter(
    ({ kind }) => kind !== 'occupancy' && kind !== 'dispatches',
  );
}
