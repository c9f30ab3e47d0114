import type { Scalar } from '../../wgsl/layout';
import type { Module } from '../../wgsl/module';
import { errorAt, placeOfOffset } from '../../wgsl/source';
import { UnsupportedError } from '../errors';
import { type Binary, type ScalarFunction, binaryOp, mapOp, move } from '../execute/alu';
import { warpByWarpOp } from '../execute/control';
import { type Core, Register } from '../execute/core';
import type { Op } from '../execute/lanes';
import type { Access } from '../execute/memory';
import type { SelectSide } from '../execute/select-sides';
import { undefinedValueOp } from '../execute/undefined-values';
import type { CountedLine } from '../tally';

/** Constants lie at the start of the heap, a word each. */
const CONSTANT_WORDS = 2 ** 16;
const MAX_HEAP_WORDS = 2 ** 26;
/** Every call is compiled in place, so a short text can ask for a very long program. */
const MAX_OPS = 300_000;

const scratch = new DataView(new ArrayBuffer(4));

export interface WriteObserver {
  /** The operation finds the addresses that were written in `core.addresses`. */
  afterWrite(core: Core, access: Access): Op | undefined;
}

export interface BuilderOptions {
  observer?: WriteObserver;
  /** Tabs whose infinities and NaNs are meant, and get no warning. */
  trustedFiles?: string[];
  /** Watches every tab for the first NaN, and sums and products too. */
  checksArithmetic?: boolean;
  /** The text is only checked, and a register is constant only where WGSL calls its expression so. */
  validating?: boolean;
}

/** Collects the operations of a kernel, and hands out its registers like a stack. */
export class Builder {
  /** The offset in the text of what is being compiled. */
  offset = 0;
  /** The first free word of the heap. */
  top = CONSTANT_WORDS;
  /** The registers below this word are not freed. */
  kept = 0;
  /** The side of a `select` that is being compiled. */
  side?: SelectSide;
  /** The operations that hold a barrier, and whether the next that `control` gets is one. */
  private readonly barriers = new Set<Op>();
  private metBarrier = false;
  private ops: Op[] = [];
  private emitted = 0;
  private charged?: { line: CountedLine; steps: number };
  private readonly constants = new Map<number, Register>();
  private readonly linesByOffset = new Map<number, CountedLine>();

  constructor(
    readonly core: Core,
    readonly module: Module,
    readonly options: BuilderOptions,
  ) {
    core.reserve(CONSTANT_WORDS);
  }

  get line(): CountedLine {
    let line = this.linesByOffset.get(this.offset);
    if (!line) {
      line = this.core.tally.line(placeOfOffset(this.module.source, this.offset));
      this.linesByOffset.set(this.offset, line);
    }
    return line;
  }

  invalid(message: string): never {
    throw errorAt(this.module.source, this.offset, message);
  }

  unsupported(what: string): never {
    throw new UnsupportedError(placeOfOffset(this.module.source, this.offset), what);
  }

  /** Guards the compiler's own time and memory. */
  grow(amount: number): void {
    if ((this.emitted += amount) > MAX_OPS) this.unsupported('the kernel is too long once its calls are expanded');
  }

  /** Counts steps on the current line. Neighbouring operations share one count. */
  charge(steps: number): void {
    const { core, line } = this;
    if (this.charged?.line !== line) {
      const charged = (this.charged = { line, steps: 0 });
      this.ops.push((lanes) => core.issue(line, charged.steps, lanes));
    }
    this.charged.steps += steps;
  }

  emit(op: Op, steps = 0): void {
    this.grow(1);
    if (steps) this.charge(steps);
    this.ops.push(op);
  }

  /** Emits an operation that later steps may not be counted before: it changes the active lanes, or is a barrier. */
  control(op: Op, steps = 0): void {
    this.emit(op, steps);
    this.charged = undefined;
    if (this.metBarrier) this.barriers.add(op);
    this.metBarrier = false;
  }

  barrier(op: Op): void {
    this.metBarrier = true;
    this.control(op, 1);
  }

  /** The side of a `select` that must hear if what is being compiled goes wrong. */
  fallibleSide(): SelectSide | undefined {
    for (let side = this.side; side; side = side.outer) side.fallible = true;
    return this.side;
  }

  /** What is being compiled has an effect, whichever side of a `select` is chosen. */
  hasEffect(): void {
    for (let side = this.side; side; side = side.outer) side.writes = true;
  }

  /** Watches the float operation that was just emitted for values that WGSL does not define. */
  watchValue(name: string, inputs: Register[], out: Register): Register {
    if (out.kind === 'constant' && Number.isFinite(this.core.f32[out.at])) return out;
    if (out.kind === 'constant' && this.options.validating) this.invalid(`this constant '${name}' has no finite value`);
    const { checksArithmetic, trustedFiles } = this.options;
    if (checksArithmetic || !('+-*'.includes(name) || trustedFiles?.includes(this.line.file))) {
      this.emit(undefinedValueOp(this.core, { line: this.line, name, inputs, out, side: this.fallibleSide() }));
    }
    return out;
  }

  /** Tells the observer of the write that was just emitted. */
  wrote(access: Access): void {
    const op = this.options.observer?.afterWrite(this.core, access);
    if (op) this.emit(op);
  }

  /** The operations that `compile` emits, as a list of their own. */
  block(compile: () => void): Op[] {
    const { ops, charged, metBarrier } = this;
    const inner: Op[] = (this.ops = []);
    this.charged = undefined;
    this.metBarrier = false;
    compile();
    this.ops = ops;
    this.charged = charged;
    this.metBarrier = metBarrier || inner.some((op) => this.barriers.has(op));
    return this.core.order ? this.warpByWarp(inner) : inner;
  }

  /** Gathers each stretch of operations between barriers into one, which the warps run apart. */
  private warpByWarp(ops: Op[]): Op[] {
    const gathered: Op[] = [];
    let stretch: Op[] | undefined;
    for (const op of ops) {
      if (this.barriers.has(op)) {
        gathered.push(op);
        stretch = undefined;
      } else if (stretch) stretch.push(op);
      else gathered.push(warpByWarpOp(this.core, (stretch = [op])));
    }
    return gathered;
  }

  /** Frees the registers from `top` on. Warps that run apart are at different statements, so then none is used twice. */
  release(top: number): void {
    if (!this.core.order) this.top = Math.max(top, this.kept);
  }

  register(kind: 'temporary' | 'variable' = 'temporary'): Register {
    const register = new Register(this.top, kind);
    this.top += this.core.size;
    if (this.top > MAX_HEAP_WORDS) this.unsupported('its invocations have too many variables');
    this.core.reserve(this.top);
    return register;
  }

  registers(count: number, kind?: 'temporary' | 'variable'): Register[] {
    return Array.from({ length: count }, () => this.register(kind));
  }

  constant(value: number, scalar: Scalar = 'i32'): Register {
    if (scalar === 'f32') scratch.setFloat32(0, value);
    const bits = scalar === 'f32' ? scratch.getInt32(0) : value | 0;
    let register = this.constants.get(bits);
    if (!register) {
      if (this.constants.size === CONSTANT_WORDS) this.unsupported('it has too many constants');
      register = new Register(this.constants.size, 'constant');
      this.core.i32[register.at] = bits;
      this.constants.set(bits, register);
    }
    return register;
  }

  /** One step that depends on `inputs` alone. On constants it is done now, and costs nothing. */
  pure(inputs: Register[], make: (out: Register) => Op): Register {
    const out = this.register();
    if (inputs.some(({ kind }) => kind !== 'constant')) {
      this.emit(make(out), 1);
      return out;
    }
    make(out)(this.core.oneLane);
    this.top = out.at;
    return this.constant(this.core.i32[out.at]);
  }

  binary(name: Binary, a: Register, b: Register): Register {
    return this.pure([a, b], (out) => binaryOp(this.core, name, out, a, b));
  }

  map(scalarFunction: ScalarFunction, ...inputs: Register[]): Register {
    return this.pure(inputs, (out) => mapOp(this.core, scalarFunction, out, inputs));
  }

  /** A value read from a variable shares its registers. This keeps it as it is now, whatever is assigned later. */
  snapshot(registers: Register[]): Register[] {
    return registers.map((source) => {
      if (source.kind !== 'variable') return source;
      const { core } = this;
      const copy = this.register();
      this.emit((lanes) => move(core, copy, source, lanes, true));
      return copy;
    });
  }
}
