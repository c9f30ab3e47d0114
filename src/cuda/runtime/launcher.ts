import type { Bindings, Kernel, Triple } from '../../gpu/machine';
import type { HostValue } from '../../wgsl/layout';
import { nameLine } from '../../wgsl/source';
import { type BufferBinding, type LaunchShape, type TranslatedKernel, argumentsOf } from '../device/launch-shape';
import { unitOf } from '../device/memory';
import type { Executable } from '../executable';
import { fail, unsupported } from '../syntax/tokens';
import type { Func } from '../tree/tree';
import { type Type, alignmentOf, argumentBlock, sizeOf } from '../tree/types';
import type { Device } from './device';
import { compileKernel, dispatchGrid, remarkOn, shapeOn } from './dispatch';
import { CudaFailure } from './errors';
import { DEFAULT_SHARED_BYTES, blockFault, gridFault } from './limits';
import type { Allocation } from './memory';

const MAX_REACHED_ALLOCATIONS = 64;
/** The host waits for the GPU after this many launches, so that it cannot run ahead without bound. */
const MAX_QUEUED_LAUNCHES = 2048;

/** The kernels that a machine has compiled. They serve every run of the program on it. */
export type CompiledKernels = Map<TranslatedKernel, Kernel>;

export interface LaunchRequest {
  kernel: Func;
  grid: Triple;
  block: Triple;
  sharedBytes: number;
  /** The arguments, as `argumentBlock` lays them out. */
  args: DataView;
}

function readScalar(view: DataView, at: number, type: Type): HostValue {
  const size = sizeOf(type);
  if (type.kind === 'float') return size === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
  if (size >= 4)
    return size === 4 ? view.getUint32(at, true) : [view.getUint32(at, true), view.getUint32(at + 4, true)];
  const isSigned = type.kind === 'integer' && type.signed;
  return view[`get${isSigned ? 'Int' : 'Uint'}${size === 1 ? 8 : 16}`](at, true);
}

export function argumentBytes(kernel: Func): number {
  return sizeOf(argumentBlock(kernel.type));
}

/** Turns launches into dispatches. */
export class Launcher {
  launches = 0;
  /** The bytes of all buffers that launches have bound. */
  boundBytes = 0;
  readonly launched = new Set<Func>();
  readonly allowedSharedBytes = new Map<Func, number>();

  constructor(
    private readonly device: Device,
    private readonly executable: Executable,
    private readonly compiled: CompiledKernels,
  ) {}

  private check({ kernel, grid, block, sharedBytes }: LaunchRequest): void {
    const allowed = this.allowedSharedBytes.get(kernel) ?? DEFAULT_SHARED_BYTES;
    const why = gridFault(grid, block) ?? blockFault(block, sharedBytes, allowed);
    if (why)
      throw new CudaFailure(
        'cudaErrorInvalidValue',
        `The launch at ${nameLine(this.device.process.memory.place)} fails, so '${kernel.name}' does not run: ${why}.`,
      );
  }

  private readArguments({
    kernel,
    args,
  }: LaunchRequest): Pick<LaunchShape, 'pointers'> & { allocations: Allocation[]; values: HostValue[] } {
    const allocations: Allocation[] = [];
    const pointers: LaunchShape['pointers'] = [];
    const values = argumentsOf(kernel).map(({ type, offset: at }) => {
      if (type.kind !== 'pointer') return readScalar(args, at, type);
      const pointer = args.getBigInt64(at, true);
      const { allocation, offset } = this.device.process.memory.find(pointer);
      if (!allocation || allocation.side === 'host' || allocation.freedAt) {
        pointers.push(!pointer ? 'null' : allocation?.freedAt ? 'freed' : 'host');
        return 0;
      }
      if (!allocations.includes(allocation)) allocations.push(allocation);
      pointers.push({ allocation: allocations.indexOf(allocation), shifted: offset !== 0 });
      if (offset % alignmentOf(type.to))
        fail(this.device.process.memory.place, 'This launch passes a pointer that is not aligned for its type.');
      return offset / unitOf(type);
    });
    return { pointers, allocations, values };
  }

  private allocationOf(of: BufferBinding['of'], allocations: Allocation[]): Allocation {
    return typeof of === 'number'
      ? allocations[of]
      : this.device.process.memory.allocations.get(this.executable.allocationOf(of))!;
  }

  /** WebGPU has no pointers in memory. So where a kernel follows any, all that they lead to is added to `allocations`. */
  private async translate(kernel: Func, shape: LaunchShape, allocations: Allocation[]): Promise<TranslatedKernel> {
    const { device, executable } = this;
    const searched = new Set<Allocation>();
    for (let translated = executable.translate(kernel, shape); ;) {
      const holders = translated.buffers
        .filter(({ holdsPointers }) => holdsPointers)
        .map(({ of }) => this.allocationOf(of, allocations));
      if (holders.every((holder) => searched.has(holder))) return translated;
      for (const holder of holders.filter((each) => !searched.has(each))) {
        searched.add(holder);
        for (const target of await device.pointedAtFrom(holder))
          if (!allocations.includes(target)) allocations.push(target);
      }
      if (allocations.length > MAX_REACHED_ALLOCATIONS)
        unsupported(
          device.process.memory.place,
          `a launch whose pointers lead to more than ${MAX_REACHED_ALLOCATIONS} allocations`,
          'Put the rows into one.',
        );
      translated = executable.translate(kernel, { ...shape, allocationIds: allocations.map(({ id }) => id) });
    }
  }

  async launch(request: LaunchRequest): Promise<void> {
    const { device } = this;
    const { machine, process } = device;
    const { kernel, grid, block, sharedBytes } = request;
    this.check(request);
    const { pointers, allocations, values } = this.readArguments(request);
    const shape = { block, sharedBytes, pointers, ...shapeOn(machine.info) };
    const translated = await process.unclocked(() => this.translate(kernel, shape, allocations));
    if (!this.compiled.has(translated))
      await process.unclocked(async () => {
        this.compiled.set(translated, await compileKernel(machine, translated, kernel.name));
        await machine.compiled?.();
      });
    remarkOn(translated, process.findings);
    const bindings: Bindings = {};
    for (const { name, of, writtenAt } of translated.buffers) {
      const allocation = this.allocationOf(of, allocations);
      bindings[name] = device.handOver(allocation);
      if (writtenAt) device.noteWritten(allocation);
      this.boundBytes += allocation.bytes;
    }
    const launched = { kernel: translated, place: process.memory.place, grid, block };
    dispatchGrid(machine, this.compiled.get(translated)!, launched, { bindings, values }, device.mailbox);
    device.markBusy();
    this.launched.add(kernel);
    if (++this.launches % MAX_QUEUED_LAUNCHES === 0) await device.drain();
  }
}
