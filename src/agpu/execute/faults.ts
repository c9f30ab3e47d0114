import { nameLine } from '../../wgsl/source';
import type { OperationOf, SelectSide } from '../ir';
import { formatWord } from '../trace';
import { RANGES, isArithmetic } from '../undefined-values';
import { type Core, nameInvocation } from './core';

/** What an index along each is called, and the number that it must stay below. */
const TEXTURE_AXES = {
  width: ['column', 'width'],
  height: ['row', 'height'],
  layers: ['layer', 'number of layers'],
  levels: ['level', 'number of levels'],
};

/** Something that went wrong for one lane, and that does no harm if `select` drops the value. */
interface LaneFault {
  lane: number;
  report(): void;
  dropped?(): void;
}

/** Finds the lanes of a kernel that an index or a value went wrong in, once a fused loop has seen that some did. */
export class Faults {
  /** Those in a side of a `select` wait until the choice is known. */
  private readonly deferred = new Map<SelectSide, LaneFault[]>();
  /** The checks that have been reported, and need not be again. */
  private readonly reported = new Set<object>();

  constructor(private readonly core: Core) {}

  private raise(side: SelectSide | undefined, fault: LaneFault): void {
    if (!side || side.writes) return fault.report();
    if (!this.deferred.get(side)?.push(fault)) this.deferred.set(side, [fault]);
    this.core.state.deferredFaults = 1;
  }

  /** Passes on the faults of the side that each lane chose. With a vector of choices, one component is enough. */
  chooseSide({ sides, inputs }: OperationOf<'chooseSide'>): void {
    sides.forEach((side, way) => {
      const faults = this.deferred.get(side) ?? [];
      this.deferred.delete(side);
      for (const fault of faults) {
        if (inputs.some((choice) => this.core.read(choice, fault.lane) === way)) this.raise(side.outer, fault);
        else fault.dropped?.();
      }
    });
    this.core.state.deferredFaults = this.deferred.size;
  }

  checkIndex(operation: OperationOf<'index'>, set: number): void {
    if (this.reported.has(operation) && !operation.side) return;
    const { core } = this;
    const { line, variable, signed, stride, unit, axis, side, inputs } = operation;
    const length = core.read(inputs[2], 0);
    const [name, size] = axis ? TEXTURE_AXES[axis] : ['index', 'length'];
    for (const lane of core.lanes(set)) {
      const index = core.read(inputs[1], lane, signed ? 'i32' : 'u32');
      if (index >= 0 && index < length) continue;
      const what = (): string =>
        `${nameInvocation(core.invocation(lane))} uses ${name} ${index} of '${variable}', whose ${size} is ${length}.`;
      const report = (): void => {
        this.reported.add(operation);
        core.tally.hazard('out-of-bounds', core.line(line).counted, undefined, () => ({
          message: `Out of bounds at ${nameLine(line)}: ${what()}`,
          invocations: [core.invocation(lane)],
          address: axis ? undefined : { variable, word: Math.floor((index * stride) / (unit === 'byte' ? 4 : 1)) },
        }));
      };
      const why = "The value is dropped, but select evaluates both sides: only 'if' guards a read.";
      const dropped = (): void => core.tally.warn('dropped-read', line, () => `At ${nameLine(line)}, ${what()} ${why}`);
      this.raise(side, { lane, report, dropped });
    }
  }

  /** Warns where finite numbers make a NaN or an infinity, or pass a function's range. */
  checkValue(operation: OperationOf<'checkValue'>, set: number): void {
    const { core } = this;
    if (this.reported.has(operation) || core.tally.dataMissing) return;
    const { line, name, side } = operation;
    const [out, ...inputs] = operation.inputs;
    const range = RANGES[name];
    const isSound = (x: number): boolean => (isArithmetic(name) ? !Number.isNaN(x) : Number.isFinite(x));
    for (const lane of core.lanes(set)) {
      const [result, numbers] = [core.read(out, lane, 'f32'), inputs.map((input) => core.read(input, lane, 'f32'))];
      if (!numbers.every(isSound) || (range ? Math.abs(numbers[0]) <= range.limit : isSound(result))) continue;
      const args = inputs.map((input) => formatWord(core.read(input, lane), 'f32'));
      const report = (): void => {
        this.reported.add(operation);
        const call = /^\w/.test(name) ? `${name}(${args.join(', ')})` : args.join(` ${name} `);
        const why = range?.why ?? `WGSL gives it no value. It is ${result} on the model, and may be anything on a GPU.`;
        const who = nameInvocation(core.invocation(lane));
        core.tally.warn('undefined-value', line, () => `At ${nameLine(line)}, ${who} computes ${call}: ${why}`);
      };
      this.raise(side, { lane, report });
    }
  }
}
