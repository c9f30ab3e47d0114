import type { Register } from '../agpu/ir';
import { type CompiledBlock, type Instruction, overlapOf } from './compiler/optimize';
import { readBy } from './compiler/uses';

/** A warp has at most the loads of so many turns of a loop under way. */
const MAX_OVERLAP = 12;

/** The last link of a chain of instructions, each of which needs the one before. */
interface Link {
  instruction: Instruction;
  /** Its own latency, and that of the chain up to its end. */
  latency: number;
  end: number;
  before?: Link;
}

function longestChain(instructions: Instruction[], latencyOf: (instruction: Instruction) => number): Link | undefined {
  const ready = new Map<Register, Link>();
  let longest: Link | undefined;
  for (const instruction of instructions) {
    let before: Link | undefined;
    for (const link of readBy(instruction.operation).map((register) => ready.get(register)))
      if (link && link.end > (before?.end ?? 0)) before = link;
    const latency = latencyOf(instruction);
    const link = { instruction, latency, end: (before?.end ?? 0) + latency, before };
    for (const out of instruction.operation.outs) ready.set(out, link);
    if (link.end > (longest?.end ?? 0)) longest = link;
  }
  return longest;
}

/**
 * What each instruction adds to the time that one warp alone needs for a block. Independent loads wait together. So do
 * those of several turns of an unrolled loop, unless a turn needs the result of the one before.
 */
export function criticalPath(
  compiled: CompiledBlock,
  latencyOf: (instruction: Instruction) => number,
): Map<Instruction, number> {
  const { instructions } = compiled;
  const overlap = overlapOf(compiled, MAX_OVERLAP);
  const whole = longestChain(instructions, latencyOf);
  const carried =
    overlap > 1
      ? longestChain(
          instructions.filter(({ isCarried }) => isCarried),
          latencyOf,
        )
      : undefined;
  const isCarried = (carried?.end ?? 0) > (whole?.end ?? 0) / overlap;
  const path = new Map<Instruction, number>();
  for (let link = isCarried ? carried : whole; link; link = link.before)
    path.set(link.instruction, link.latency / (isCarried ? 1 : overlap));
  return path;
}
