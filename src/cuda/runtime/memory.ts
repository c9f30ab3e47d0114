import { formatBytes, formatCount, formatPlural } from '../../format/units';
import { type Buffer, LimitError } from '../../gpu/machine';
import { type Place, nameLine } from '../../wgsl/source';
import type { HostProgram } from '../host/compile';
import {
  CONTROL,
  FIRST_HEAP_OBJECT,
  FIRST_STACK_OBJECT,
  IGNORES_RESULT,
  OFFSET_BIAS,
  SAVED_START,
  STACK_START,
  TABLE,
  splitPointer,
} from '../host/layout';
import type { Variable } from '../tree/tree';
import { sizeOf } from '../tree/types';
import type { Findings } from './findings';
import { Heap, MAX_HOST_BYTES } from './heap';

/** What made an allocation, which decides what may free it. `array` is the library's own. */
export type Origin =
  'variable' | 'malloc' | 'new' | 'new[]' | 'array' | 'cudaMalloc' | 'cudaMallocManaged' | 'cudaMallocHost';

export interface Allocation {
  id: number;
  origin: Origin;
  /** Who may touch it. */
  side: 'host' | 'device' | 'both';
  bytes: number;
  /** The variable that it is, or that its pointer was first put in. */
  name?: string;
  place: Place;
  /** Where the host's copy is in the sandbox. */
  address?: number;
  buffer?: Buffer;
  freedAt?: Place;
  /** Of memory that both sides share: the copy that is ahead of the other, and the launch that put the device's ahead. */
  ahead?: 'host' | 'device';
  launchedAt?: Place;
}

/** Where a pointer leads. */
export interface Target {
  allocation?: Allocation;
  offset: number;
}

export function describeAllocation({ name, origin, place }: Allocation): string {
  if (name) return name.includes(' ') ? name : `'${name}'`;
  return `the memory ${origin === 'array' ? 'that was allocated' : `from ${origin}`} at ${nameLine(place)}`;
}

/** The sandbox's memory, and every allocation that a pointer can lead to. */
export class Memory {
  readonly heap: Heap;
  readonly allocations = new Map<number, Allocation>();
  private nextId = FIRST_HEAP_OBJECT;
  /** A number is used again only when there is no fresh one, so that a use after free is seen for as long as can be. */
  private freedIds: number[] = [];
  private reusableIds: number[] = [];
  private cachedView: DataView;

  constructor(
    private readonly program: HostProgram,
    private readonly findings: Findings,
  ) {
    this.heap = new Heap(program.heapStart);
    this.cachedView = new DataView(this.heap.memory.buffer);
    this.setControl('stack', STACK_START);
    this.setControl('stackObject', FIRST_STACK_OBJECT);
    this.setControl('saved', SAVED_START);
    for (const [{ name, type, place, bytes }, { allocation: id, address }] of program.globals) {
      this.register({ id, origin: 'variable', side: 'host', bytes: sizeOf(type), name, place, address });
      if (bytes) new Uint8Array(this.view.buffer).set(bytes, address);
    }
  }

  get view(): DataView {
    // Growing the memory replaces its buffer.
    if (this.cachedView.buffer !== this.heap.memory.buffer) this.cachedView = new DataView(this.heap.memory.buffer);
    return this.cachedView;
  }

  control(name: keyof typeof CONTROL): number {
    return this.view.getInt32(CONTROL[name], true);
  }

  setControl(name: keyof typeof CONTROL, value: number): void {
    this.view.setInt32(CONTROL[name], value, true);
  }

  /** The user's line that is running. */
  get place(): Place {
    return this.program.sites[this.control('site') & ~IGNORES_RESULT];
  }

  private entry(id: number, field: number): number {
    return TABLE.start + (id << TABLE.entryShift) + field;
  }

  /** Lets host code touch an allocation, or makes each touch call `touch` first. */
  setOpen({ id, bytes }: Allocation, open: boolean): void {
    this.view.setUint32(this.entry(id, TABLE.size), open ? bytes : 0, true);
  }

  private register(allocation: Allocation): Allocation {
    this.allocations.set(allocation.id, allocation);
    this.view.setUint32(this.entry(allocation.id, TABLE.address), (allocation.address ?? 0) + OFFSET_BIAS, true);
    this.setOpen(allocation, allocation.side !== 'device');
    return allocation;
  }

  allocate(origin: Origin, bytes: number, side: Allocation['side'] = 'host'): Allocation {
    const { place } = this;
    if (this.nextId === TABLE.entries && !this.reusableIds.length)
      [this.reusableIds, this.freedIds] = [this.freedIds.reverse(), []];
    const id = this.nextId < TABLE.entries ? this.nextId++ : this.reusableIds.pop();
    const where = `At ${nameLine(place)} the program`;
    if (id === undefined)
      throw new LimitError(
        `${where} has more than ${formatCount(TABLE.entries - FIRST_HEAP_OBJECT)} allocations at once.`,
      );
    if (bytes >= OFFSET_BIAS)
      throw new LimitError(`${where} asks for ${formatBytes(bytes)}, and an allocation must be below 2 GiB here.`);
    const address = side === 'device' ? undefined : this.heap.take(bytes);
    if (side !== 'device' && address === undefined)
      throw new LimitError(`${where} passes the limit of ${formatBytes(MAX_HOST_BYTES)} on the host.`);
    return this.register({ id, origin, side, bytes, place, address, ahead: side === 'both' ? 'host' : undefined });
  }

  release(allocation: Allocation): void {
    allocation.freedAt = this.place;
    this.setOpen(allocation, false);
    if (allocation.address !== undefined) this.heap.giveBack(allocation.address, allocation.bytes);
    this.freedIds.push(allocation.id);
  }

  /** The variable on the stack that has, or last had, a number. */
  private stackVariable(id: number): Variable | undefined {
    const isUsed =
      id >= FIRST_STACK_OBJECT && id < FIRST_HEAP_OBJECT && this.view.getUint32(this.entry(id, TABLE.address), true);
    return isUsed ? this.program.stackVariables[this.view.getUint32(this.entry(id, TABLE.variable), true)] : undefined;
  }

  find(pointer: bigint): Target {
    const { allocation: id, offset } = splitPointer(pointer);
    const variable = this.stackVariable(id);
    if (!variable) return { allocation: this.allocations.get(id), offset };
    const { name, type, place } = variable;
    const address = (this.view.getUint32(this.entry(id, TABLE.address), true) + OFFSET_BIAS) >>> 0;
    const freedAt = id >= this.control('stackObject') ? place : undefined;
    return {
      allocation: { id, origin: 'variable', side: 'host', bytes: sizeOf(type), name, place, address, freedAt },
      offset,
    };
  }

  /** Why the host may not touch some bytes, as words that follow "Line 3 reads". */
  private objection(
    pointer: bigint,
    { allocation, offset }: Target,
    bytes: number,
    isElement: boolean,
  ): string | undefined {
    if (!allocation) return pointer >> 16n ? 'through a pointer that was never set.' : 'through a null pointer.';
    const { side, freedAt, origin, ahead, launchedAt } = allocation;
    const what = describeAllocation(allocation);
    if (freedAt)
      return origin === 'variable'
        ? `${what} after its function has returned.`
        : `${what} after it was freed at ${nameLine(freedAt)}.`;
    if (side === 'device')
      return `${what} on the host, but that is device memory. Copy it with ${origin === 'variable' ? 'cudaMemcpyToSymbol or cudaMemcpyFromSymbol' : 'cudaMemcpy'}.`;
    if (offset < 0 || offset + bytes > allocation.bytes) {
      if (isElement && offset % bytes === 0)
        return `element ${formatCount(offset / bytes)} of ${what}, which has room for ${formatCount(Math.floor(allocation.bytes / bytes))}.`;
      return `${formatPlural(bytes, 'byte')} from byte ${formatCount(offset)} of ${what}, which has ${formatCount(allocation.bytes)}.`;
    }
    return ahead === 'device'
      ? `${what} while the kernel that was launched at ${nameLine(launchedAt!)} may still be writing it. Call cudaDeviceSynchronize() first.`
      : undefined;
  }

  /** Gives the address of bytes that the host is about to touch, or ends the program if it may not. */
  touch(pointer: bigint, bytes: number, writes: boolean, isElement = false): number {
    const target = this.find(pointer);
    const objection = this.objection(pointer, target, bytes, isElement);
    const { allocation, offset } = target;
    if (objection) {
      const kind = allocation?.ahead === 'device' && !allocation.freedAt ? 'race' : 'out-of-bounds';
      this.findings.crash(kind, this.place, `Line ${this.place.line} ${writes ? 'writes' : 'reads'} ${objection}`);
    }
    if (allocation!.side === 'both' && writes) {
      allocation!.ahead = 'host';
      this.setOpen(allocation!, true);
    }
    return allocation!.address! + offset;
  }

  bytes(pointer: bigint, length: number, writes: boolean): Uint8Array {
    return length ? new Uint8Array(this.view.buffer, this.touch(pointer, length, writes), length) : new Uint8Array();
  }

  /** For reading or writing a few values, from offset 0. */
  at(pointer: bigint, length: number, writes = true): DataView {
    return new DataView(this.view.buffer, this.touch(pointer, length, writes), length);
  }

  /** A C string, with one character for each byte. */
  text(pointer: bigint, maxLength = Infinity): string {
    let text = '';
    const { allocation, offset } = this.find(pointer);
    const bytes = this.bytes(pointer, Math.max(1, (allocation?.bytes ?? 0) - offset), false);
    for (let at = 0; at < maxLength; at++) {
      if (at === bytes.length) this.touch(pointer, at + 1, false);
      if (!bytes[at]) break;
      text += String.fromCharCode(bytes[at]);
    }
    return text;
  }

  writeText(pointer: bigint, text: string): void {
    this.bytes(pointer, text.length + 1, true).set(Array.from(`${text}\0`, (character) => character.charCodeAt(0)));
  }
}
