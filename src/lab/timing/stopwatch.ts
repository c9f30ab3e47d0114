import type { Device } from '../../gpu/device';
import { GpuMachine } from '../../gpu/gpu-machine';
import type { Bindings, Buffer, Kernel } from '../../gpu/machine';
import type { Overrides } from '../../wgsl/module';
import { assemble } from '../../wgsl/source';
import type { Control } from '../host/control';
import text from './calibration.wgsl?raw';
import { timeBatch } from './timing';

/** A batch takes at least this long, which dwarfs the tick of a browser's GPU clock. */
const BATCH_MS = 2.5;
const MAX_BATCH = 2048;
const TIMES_APART = 256;
const SINK_BYTES = 2 ** 25;

export interface Settings {
  mask?: number;
  count?: number;
  stride?: number;
  turns?: number;
}

/** Times the kernels of `calibration.wgsl`. */
export class Stopwatch {
  readonly bytes: number;
  private readonly machine: GpuMachine;
  private readonly buffers: Record<string, Buffer>;
  private readonly kernels = new Map<string, Promise<Kernel>>();
  private readonly source = assemble({ 'calibration.wgsl': text });

  /** `known` holds the times that an earlier, stopped calibration found. */
  constructor(
    private readonly device: Device,
    private readonly control: Control,
    private readonly known: Map<string, number>,
    maxBytes: number,
  ) {
    const machine = (this.machine = new GpuMachine(device));
    this.bytes = 2 ** Math.floor(Math.log2(Math.min(maxBytes, device.info.limits.bindingBytes)));
    const data = machine.allocate('data', this.bytes);
    const [sink, counters] = [Math.min(SINK_BYTES, this.bytes), 2 ** 20].map((bytes) =>
      machine.allocate('sink', bytes),
    );
    this.buffers = { words: data, vectors: data, sink, counters };
  }

  kernel(entry: string, overrides: Overrides = {}): Promise<Kernel> {
    const key = JSON.stringify([entry, overrides]);
    if (!this.kernels.has(key)) this.kernels.set(key, this.machine.compile(this.source, entry, overrides));
    return this.kernels.get(key)!;
  }

  /** What a time on the wall clock includes beside the GPU's own. */
  private get delayMs(): number {
    return this.machine.hasClock ? 0 : (this.device.info.readbackMs ?? 0);
  }

  private bindings(settings: Settings): Bindings {
    return { ...this.buffers, settings: { mask: 0, count: 1, stride: 1, turns: 0, ...settings } };
  }

  private async once(key: unknown[], measure: () => Promise<number>): Promise<number> {
    await this.control.yieldToEventLoop();
    const name = JSON.stringify(key);
    if (!this.known.has(name)) this.known.set(name, await measure());
    return this.known.get(name)!;
  }

  /** Of one dispatch among many that follow each other, with the gap before it. */
  seconds(entry: string, workgroups: number, settings: Settings = {}, overrides?: Overrides): Promise<number> {
    return this.once([entry, workgroups, settings, overrides], async () => {
      const { machine, delayMs } = this;
      const [kernel, bindings] = [await this.kernel(entry, overrides), this.bindings(settings)];
      const batch = (times: number): Promise<number> =>
        timeBatch(machine, () => machine.dispatch(kernel, bindings, workgroups), times);
      await machine.compiled();
      // The first dispatch also fills the caches.
      const firstMs = Math.max(0.005, (await batch(1)) - delayMs);
      const times = Math.min(MAX_BATCH, Math.ceil((BATCH_MS + 4 * delayMs) / firstMs));
      const ms = await batch(times);
      return Math.max(ms - delayMs, ms / 2) / times / 1000;
    });
  }

  /** Of a dispatch that does nothing, where work that is not timed comes before each. */
  secondsApart(): Promise<number> {
    return this.once(['apart'], async () => {
      const { machine, buffers } = this;
      const kernel = await this.kernel('nothing');
      const queue = (): void => {
        machine.untimed(() => machine.clear({ ...buffers.counters, bytes: 4 }));
        machine.dispatch(kernel, this.bindings({}), 1);
      };
      return (await timeBatch(machine, queue, TIMES_APART)) / TIMES_APART / 1000;
    });
  }

  /** Of one workgroup, after a read of all the data has pushed its lines out of the caches. */
  secondsWhenCold(entry: string, settings: Settings): Promise<number> {
    return this.once(['cold', entry], async () => {
      const { machine, bytes } = this;
      const [sweep, kernel] = await Promise.all([this.kernel('read_vectors'), this.kernel(entry)]);
      machine.dispatch(sweep, this.bindings({ count: bytes / 16 }), bytes / 2 ** 14);
      await machine.finish();
      const ms = await timeBatch(machine, () => machine.dispatch(kernel, this.bindings(settings), 1), 1);
      return Math.max(ms - this.delayMs, ms / 2) / 1000;
    });
  }

  /** How many workgroups of `in_flight` the GPU holds at once. */
  inFlight(workgroups: number, settings: Settings, overrides: Overrides): Promise<number> {
    return this.once(['in_flight', overrides], async () => {
      const { machine, buffers } = this;
      const kernel = await this.kernel('in_flight', overrides);
      machine.clear(buffers.counters);
      machine.dispatch(kernel, this.bindings(settings), workgroups);
      return new Uint32Array(await machine.read({ ...buffers.counters, bytes: 8 }))[1];
    });
  }

  dispose(): void {
    this.machine.dispose();
  }
}
