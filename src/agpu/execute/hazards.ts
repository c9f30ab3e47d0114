import type { AtomicRole } from '../../wgsl/analysis/atomic-roles';
import { nameLine, namePlace } from '../../wgsl/source';
import { TEXEL_FORMATS } from '../../wgsl/texels';
import { type Barrier, type MemoryOperation, type OperationOf, writesMemory } from '../ir';
import { LANE_BITS, MAX_LANES } from '../runtime/state';
import type { CountedLine, HazardDetails } from '../tally';
import { isFault, verbOf } from './atomic-roles';
import { type Core, nameInvocation } from './core';

// Puts into words what the runtime has found of invocations that meet in the wrong way.

/** Two accesses to a word with nothing to order them. Each is known by its line's id above its lane. */
export interface Pair {
  address: number;
  later: number;
  earlier: number;
  /** That of the earlier. */
  time: number;
}

function linesOf({ tally }: Core, { earlier, later }: Pair): [CountedLine, CountedLine] {
  return [tally.lines[earlier >> LANE_BITS], tally.lines[later >> LANE_BITS]];
}

/** The place at a byte of what a region is bound to. */
function namePart(core: Core, { region, parts }: MemoryOperation, byte: number): string {
  const { texture } = core.bound.get(region)!;
  if (!texture) return parts.some(({ bytes }) => bytes < 4) ? `byte ${byte}` : `word ${byte >> 2}`;
  const { format, width, height, layers } = texture;
  const texel = Math.floor(byte / TEXEL_FORMATS[format].bytes);
  const row = Math.floor(texel / width);
  return `texel (${texel % width}, ${row % height})${layers > 1 ? ` in layer ${Math.floor(row / height)}` : ''}`;
}

function describePair(core: Core, access: MemoryOperation, pair: Pair, did: string, does: string): HazardDetails {
  const { region } = access;
  const [earlier, later] = linesOf(core, pair);
  const invocations = [core.invocation(pair.earlier % MAX_LANES, pair.time), core.invocation(pair.later % MAX_LANES)];
  const [first, second] = invocations.map(nameInvocation);
  const byte = pair.address - core.bound.get(region)!.start;
  const address = { variable: region.name, word: byte >> 2 };
  const where = earlier.file === later.file ? nameLine(earlier) : namePlace(earlier);
  const cause =
    pair.time < core.state.groupStart
      ? 'Nothing orders two workgroups of one dispatch.'
      : `No ${region.texture ? 'texture' : region.space}Barrier() lies between them.`;
  return {
    message: `${namePart(core, access, byte)} of '${region.name}': ${first} ${did} it at ${where}, and ${second} ${does} it at ${nameLine(later)}. ${cause}`,
    invocations,
    address,
  };
}

export function reportRace(core: Core, access: MemoryOperation, pair: Pair, earlierWrote: boolean): void {
  core.tally.hazard('race', ...linesOf(core, pair), () => {
    const [did, does] = [earlierWrote, writesMemory(access)].map((writes) => (writes ? 'writes' : 'reads'));
    const details = describePair(core, access, pair, did, does);
    const why = access.region.writtenByComponent
      ? ' A write to one component of a vector may touch the whole vector: use an array.'
      : '';
    return { ...details, message: `Race on ${details.message}${why}` };
  });
}

/** Whether the later access of a pair is a write that leaves the word as the earlier write has it. */
export function writesSameValue(core: Core, access: MemoryOperation, { address, earlier, later, time }: Pair): boolean {
  const [lane, otherLane] = [later % MAX_LANES, earlier % MAX_LANES];
  const { addresses } = core;
  const index = access.parts.findLastIndex(({ offset }) => addresses[lane] + offset <= address);
  if (!writesMemory(access) || index < 0) return false;
  const { offset, bytes } = access.parts[index];
  const { memory } = core.bound.get(access.region)!;
  // The lanes of one operation have not yet stored anything.
  const isSameOperation =
    time >= core.state.groupStart &&
    earlier - otherLane === later - lane &&
    otherLane < lane &&
    addresses[otherLane] === addresses[lane];
  const at = (addresses[lane] + offset) % memory.held;
  const before = isSameOperation ? core.read(access.inputs[index], otherLane) : memory.words[at >> 2] >> (8 * (at % 4));
  return (before ^ core.read(access.inputs[index], lane)) << (32 - 8 * bytes) === 0;
}

export function warnOfSameValue(core: Core, access: MemoryOperation, pair: Pair): void {
  core.tally.warn('same-value-race', access.line, () => {
    const { message } = describePair(core, access, pair, 'writes', 'writes');
    return `Two writes of one value race on ${message} The result is the same whichever comes last.`;
  });
}

export function warnOfFlag(core: Core, access: MemoryOperation, pair: Pair, earlierWrote: boolean): void {
  core.tally.warn('same-value-race', access.line, () => {
    const { message } = describePair(
      core,
      access,
      pair,
      ...((earlierWrote ? ['writes', 'reads'] : ['reads', 'writes']) as [string, string]),
    );
    return `A read races with writes of one value on ${message} It gets the old value or the new one, and either must do.`;
  });
}

export function reportUnwritten(core: Core, access: MemoryOperation, address: number, lane: number): void {
  const { region, line } = access;
  const byte = address - core.bound.get(region)!.start;
  const invocation = core.invocation(lane);
  core.tally.hazard('uninitialised', core.line(line).counted, undefined, () => ({
    message: `Uninitialised memory at ${nameLine(line)}: ${nameInvocation(invocation)} reads ${namePart(core, access, byte)} of '${region.name}', which nothing has written.`,
    invocations: [invocation],
    address: { variable: region.name, word: byte >> 2 },
  }));
}

export function reportOrder(core: Core, access: OperationOf<'atomic'>, pair: Pair, earlierRole: AtomicRole): void {
  const { tally } = core;
  const { role } = access;
  const described = describePair(core, access, pair, verbOf(earlierRole), verbOf(role));
  const details = { ...described, message: `The order of invocations matters on ${described.message}` };
  if (isFault(role, earlierRole) || isFault(earlierRole, role))
    tally.hazard('order', ...linesOf(core, pair), () => details);
  else tally.unordered.push(tally.describe('order', linesOf(core, pair), details));
}

export function checkBarrier(core: Core, { line }: Barrier, lanes: number[]): void {
  const all = core.kernel.lanes;
  if (lanes.length === all) return;
  core.tally.hazard('divergent-barrier', core.line(line).counted, undefined, () => {
    const gap = lanes.findIndex((lane, k) => lane !== k);
    const absent = core.invocation(gap < 0 ? lanes.length : gap);
    return {
      message: `Only ${lanes.length} of ${all} invocations reach the barrier at ${nameLine(line)}: ${nameInvocation(absent)} does not.`,
      invocations: [absent],
    };
  });
}
