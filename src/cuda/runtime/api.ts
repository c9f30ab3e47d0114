import { formatBytes } from '../../format/units';
import type { Triple } from '../../gpu/machine';
import { nameLine } from '../../wgsl/source';
import type { Executable } from '../executable';
import { makePointer } from '../host/layout';
import { unsupported } from '../syntax/tokens';
import type { Func } from '../tree/tree';
import type { Device } from './device';
import { CudaFailure, ERRORS } from './errors';
import { eventServices } from './events';
import { Graphs } from './graphs';
import { type Launcher, argumentBytes } from './launcher';
import { MAX_SHARED_BYTES } from './limits';
import { freeingFunction, keepText } from './libc';
import { type Allocation, type Origin, describeAllocation } from './memory';
import { type Service, asBytes } from './process';
import { copy, fill } from './transfers';

/** What `cudaDeviceProp` claims. */
const TOTAL_BYTES = 2 ** 32;
/** No card has this much, so asking for it fails everywhere, and is not a limit of Lockstep's. */
const IMPOSSIBLE_BYTES = 2 ** 38;

const size = (bytes: bigint): number => Number(BigInt.asUintN(64, bytes));

function memoryServices(device: Device): Record<string, Service> {
  const { memory } = device.process;
  const invalid = (why: string): never => {
    throw new CudaFailure('cudaErrorInvalidValue', `Line ${memory.place.line} ${why}.`);
  };
  function allocate(origin: Origin, target: bigint, bytes: bigint): void {
    if (!target) invalid(`gives ${origin} a null pointer. It needs the address of your pointer: write & before it`);
    if (size(bytes) >= IMPOSSIBLE_BYTES)
      throw new CudaFailure(
        'cudaErrorMemoryAllocation',
        `The ${origin} at ${nameLine(memory.place)} asks for ${formatBytes(size(bytes))}.`,
      );
    const allocation = memory.allocate(origin, size(bytes), origin === 'cudaMalloc' ? 'device' : 'both');
    const holder = memory.find(target).allocation;
    if (holder?.origin === 'variable' && holder.bytes === 8) allocation.name = holder.name;
    if (allocation.side === 'device') device.bufferOf(allocation);
    memory.at(target, 8).setBigInt64(0, makePointer(allocation.id), true);
  }
  async function release(call: string, pointer: bigint): Promise<void> {
    if (!pointer) return;
    const { allocation = invalid(`gives ${call} a pointer that was never set`), offset } = memory.find(pointer);
    const [what, proper] = [describeAllocation(allocation), freeingFunction(allocation.origin)];
    if (allocation.freedAt) invalid(`frees ${what}, which was freed at ${nameLine(allocation.freedAt)} already`);
    if (proper !== call) invalid(`frees ${what} with ${call}, and it needs ${proper ?? 'no freeing'}`);
    if (offset) invalid(`frees a pointer into the middle of ${what}`);
    await device.synchronize();
    device.free(allocation);
  }
  const live = (): Allocation[] =>
    [...memory.allocations.values()].filter(({ origin, freedAt }) => origin.startsWith('cuda') && !freedAt);
  const hostAllocation = (pointer: bigint): Allocation =>
    memory.find(pointer).allocation ?? invalid('is given a pointer that was never set');
  return {
    cudaMalloc: (target: bigint, bytes: bigint) => allocate('cudaMalloc', target, bytes),
    cudaMallocManaged: (target: bigint, bytes: bigint) => allocate('cudaMallocManaged', target, bytes),
    cudaMallocHost: (target: bigint, bytes: bigint) => allocate('cudaMallocHost', target, bytes),
    cudaHostRegister: (pointer: bigint) => void Object.assign(hostAllocation(pointer), { side: 'both', ahead: 'host' }),
    async cudaHostUnregister(pointer: bigint) {
      await device.synchronize();
      memory.setOpen(Object.assign(hostAllocation(pointer), { side: 'host', ahead: undefined }), true);
    },
    cudaFree: (pointer: bigint) => release('cudaFree', pointer),
    cudaFreeHost: (pointer: bigint) => release('cudaFreeHost', pointer),
    cudaMemcpy: (target: bigint, source: bigint, bytes: bigint, direction: number) =>
      copy(device, target, source, size(bytes), direction),
    cudaMemset: (target: bigint, byte: number, bytes: bigint) => fill(device, target, byte, size(bytes)),
    cudaMemGetInfo(free: bigint, total: bigint) {
      memory.at(free, 8).setBigInt64(0, BigInt(live().reduce((left, { bytes }) => left - bytes, TOTAL_BYTES)), true);
      memory.at(total, 8).setBigInt64(0, BigInt(TOTAL_BYTES), true);
    },
    __check_symbol(pointer: bigint) {
      const { allocation } = memory.find(pointer);
      if (allocation?.origin !== 'variable' || allocation.side === 'host')
        throw new CudaFailure(
          'cudaErrorInvalidSymbol',
          `Line ${memory.place.line} needs the plain name of a __device__ or __constant__ variable.`,
        );
    },
    async cudaDeviceReset() {
      await device.synchronize();
      for (const allocation of live()) device.free(allocation);
    },
  };
}

/** The functions of CUDA's runtime that `library/cuda.h` leaves to this one. */
export function cudaServices(device: Device, launcher: Launcher, executable: Executable): Record<string, Service> {
  const { process, errors } = device;
  const { memory } = process;
  const [events, graphs] = [eventServices(device), new Graphs(memory)];

  /** Makes a function give an error code, and not run at all after a fault in a kernel. */
  const withErrorCode = (name: string, service: Service): Service => {
    const codeOf = (error: unknown): number => {
      if (error instanceof CudaFailure) return errors.record(error, name !== '__launch');
      throw error;
    };
    return (...args) => {
      graphs.checkCall(name);
      try {
        const done = errors.sticky || service(...args);
        return done instanceof Promise ? done.then(() => errors.status, codeOf) : errors.status;
      } catch (error) {
        return codeOf(error);
      }
    };
  };
  const kernelAt = (pointer: bigint): Func => {
    const func = executable.program.host.pointedTo[Number(pointer) - 1];
    if (func?.space === 'kernel') return func;
    throw new CudaFailure(
      'cudaErrorInvalidValue',
      `Line ${memory.place.line} needs a kernel, and is given something else.`,
    );
  };
  const sides = (pointer: bigint): Triple =>
    [0, 4, 8].map((at) => memory.at(pointer, 12, false).getUint32(at, true)) as Triple;
  const errorText = (code: number, part: 'name' | 'text'): bigint => {
    const [name, [, text]] = Object.entries(ERRORS).find(([, [known]]) => known === code) ?? [
      'unrecognized error code',
      [0, 'unrecognized error code'],
    ];
    return keepText(process, part === 'name' ? name : text);
  };

  const calls: Record<string, Service> = {
    ...memoryServices(device),
    ...events,
    ...graphs.services,
    cudaEventRecord: (event: never, stream: bigint) =>
      graphs.capturesEvent(event, stream) || events.cudaEventRecord(event),
    cudaMemcpyAsync: (target: bigint, source: bigint, bytes: bigint, direction: number, stream: bigint) =>
      graphs.onStream(stream, () => copy(device, target, source, size(bytes), direction)),
    cudaMemsetAsync: (target: bigint, byte: number, bytes: bigint, stream: bigint) =>
      graphs.onStream(stream, () => fill(device, target, byte, size(bytes))),
    __launch(pointer: bigint, grid: bigint, block: bigint, shared: bigint, stream: bigint, args: bigint) {
      const kernel = kernelAt(pointer);
      const request = {
        kernel,
        grid: sides(grid),
        block: sides(block),
        sharedBytes: size(shared),
        args: new DataView(memory.bytes(args, argumentBytes(kernel), false).slice().buffer),
      };
      return graphs.onStream(stream, () => launcher.launch(request));
    },
    cudaDeviceSynchronize: () => device.synchronize(),
    cudaSetDevice(index: number) {
      if (index)
        throw new CudaFailure(
          'cudaErrorInvalidDevice',
          `Line ${memory.place.line} asks for device ${index}, and there is only device 0.`,
        );
    },
    __allow_shared_bytes(kernel: bigint, bytes: number) {
      if (bytes > MAX_SHARED_BYTES)
        throw new CudaFailure(
          'cudaErrorInvalidValue',
          `Line ${memory.place.line} asks for more shared memory than a GPU has.`,
        );
      launcher.allowedSharedBytes.set(kernelAt(kernel), bytes);
    },
  };
  return {
    ...Object.fromEntries(Object.entries(calls).map(([name, service]) => [name, withErrorCode(name, service)])),
    cudaGetLastError: () => errors.lastError(true),
    cudaPeekAtLastError: () => errors.lastError(false),
    cudaGetErrorName: (code: number) => errorText(code, 'name'),
    cudaGetErrorString: (code: number) => errorText(code, 'text'),
    __memory_type(pointer: bigint) {
      const { side = 'host', origin } = memory.find(pointer).allocation ?? {};
      const isManaged = origin === 'cudaMallocManaged' || origin === 'variable';
      return { host: 0, both: isManaged ? 3 : 1, device: 2 }[side];
    },
    __remark: (text: bigint) => void process.findings.notes.add(memory.text(text)),
    __caveat: (text: bigint) => void process.findings.caveats.add(memory.text(text)),
    __refuse: (what: bigint) => unsupported(memory.place, memory.text(what)),
    __device_name(target: bigint) {
      process.markUnsteady();
      memory.writeText(target, asBytes(device.machine.info.name).slice(0, 255));
    },
    // Their initialisers have run on the host, and from now on `__device__` variables are the GPU's.
    __globals_ready() {
      for (const [{ storage }, { allocation: id }] of executable.host.globals) {
        if (storage === 'host') continue;
        device.handOver(
          Object.assign(memory.allocations.get(id)!, {
            side: storage === 'managed' ? 'both' : 'device',
            ahead: 'host',
          }),
        );
      }
    },
  };
}
