import { nameLine } from '../../wgsl/source';
import type { Device } from './device';
import { CudaFailure } from './errors';
import type { Service } from './process';

interface Recording {
  /** The GPU's own clock, where it has one. It counts only the time in which commands run. */
  deviceMs: Promise<number | undefined>;
  hostMs: number;
  transferMs: number;
  commands: number;
}

/** CUDA's events. Between two with work in between lies the GPU's time for that work, and the time of copies. */
export function eventServices(device: Device): Record<string, Service> {
  const { process, machine } = device;
  const events = new Map<bigint, Recording | undefined>();
  let count = 0n;
  const refuse = (why: string): never => {
    throw new CudaFailure('cudaErrorInvalidResourceHandle', `An event at ${nameLine(process.memory.place)} ${why}.`);
  };
  const known = (event: bigint): bigint =>
    events.has(event) ? event : refuse('was never created with cudaEventCreate');
  return {
    cudaEventCreate(target: bigint) {
      events.set(++count, undefined);
      process.memory.at(target, 8).setBigInt64(0, count, true);
    },
    cudaEventDestroy: (event: bigint) => void events.delete(known(event)),
    async cudaEventRecord(event: bigint) {
      known(event);
      const deviceMs = machine.readClock?.();
      if (!deviceMs) await device.drain();
      deviceMs?.catch(() => undefined);
      const { transferMs, commands } = device;
      events.set(event, {
        deviceMs: deviceMs ?? Promise.resolve(undefined),
        hostMs: process.elapsedMs,
        transferMs,
        commands,
      });
    },
    async cudaEventElapsedTime(target: bigint, ...ends: [bigint, bigint]) {
      const [start, stop] = ends.map(
        (event) => events.get(known(event)) ?? refuse('was never recorded with cudaEventRecord'),
      );
      const [from, to] = await Promise.all([start.deviceMs, stop.deviceMs]);
      const onDevice = from !== undefined && to !== undefined && stop.commands !== start.commands;
      process.noteClockRead();
      process.memory
        .at(target, 4)
        .setFloat32(0, onDevice ? to - from + stop.transferMs - start.transferMs : stop.hostMs - start.hostMs, true);
    },
  };
}
