import type { Device } from '../../gpu/device';
import { GpuMachine } from '../../gpu/gpu-machine';
import { assemble } from '../../wgsl/source';
import type { Control } from '../host/control';
import text from './peaks.wgsl?raw';
import { timeBatch } from './timing';

// A GPU that rests for a second or two lowers its clock severalfold, and raises it in steps under steady work.

/** A probe is so many dependent dispatches of one workgroup. They take about a millisecond on any GPU, in inverse proportion to its clock. */
const PROBE_DISPATCHES = 128;
/** The clock counts as full while a probe takes no more than this many times its best. */
const TOLERANCE = 1.15;
const BURST = { workgroups: 1024, ms: 10, maxWallMs: 50 };
/** The first warm-up has to outlast all the steps, since nothing is known of the highest clock. */
const FIRST_WARM_UP_MS = 500;
const MAX_WARM_UP_MS = 1500;

const warmers = new WeakMap<Device, Promise<ClockWarmer>>();

/** Tells how fast a GPU's clock runs, and raises it. */
export class ClockWarmer {
  /** The shortest probe that the GPU is known to reach. */
  private bestMs?: number;
  private dispatchesInBurst = 1;

  /** `time` runs so many dispatches of so many workgroups, and gives their milliseconds. */
  constructor(private readonly time: (workgroups: number, times: number) => Promise<number>) {}

  /** Nothing for a software adapter. */
  static of(device: Device): Promise<ClockWarmer> | undefined {
    if (device.info.kind === 'gpu' && !warmers.has(device)) warmers.set(device, ClockWarmer.on(device));
    return warmers.get(device);
  }

  static async on(device: Device): Promise<ClockWarmer> {
    const machine = new GpuMachine(device);
    const kernel = await machine.compile(assemble({ 'peaks.wgsl': text }), 'multiply_add');
    const sums = machine.allocate('sums', 4 * BURST.workgroups * kernel.lanes);
    await machine.compiled();
    return new ClockWarmer((workgroups, times) =>
      timeBatch(machine, () => machine.dispatch(kernel, { sums }, workgroups), times),
    );
  }

  /** In milliseconds: the lower the clock, the longer. */
  probeMs(): Promise<number> {
    return this.time(1, PROBE_DISPATCHES);
  }

  /** Keeps the GPU busy until its clock is as high as it has been, and gives what a probe takes then. */
  async warmUp(control: Control): Promise<number> {
    const start = performance.now();
    let fastestMs = Infinity;
    for (;;) {
      const burstStart = performance.now();
      const ms = await this.time(BURST.workgroups, this.dispatchesInBurst);
      // The wall clock bounds a burst too, whatever the GPU's own says.
      if (ms < BURST.ms && performance.now() - burstStart < BURST.maxWallMs) this.dispatchesInBurst *= 2;
      fastestMs = Math.min(fastestMs, await this.probeMs());
      const elapsed = performance.now() - start;
      const isFull = this.bestMs !== undefined && fastestMs <= TOLERANCE * this.bestMs;
      if (isFull || elapsed > (this.bestMs === undefined ? FIRST_WARM_UP_MS : MAX_WARM_UP_MS)) {
        // A laptop that is hot or unplugged has a new highest clock.
        this.bestMs = isFull ? Math.min(fastestMs, this.bestMs!) : fastestMs;
        return this.bestMs;
      }
      await control.yieldToEventLoop();
    }
  }

  /** Measures at the full clock. The clock may fall under light work, and the measurement is then made once more. */
  async atFullSpeed<T>(control: Control, measure: () => Promise<T>): Promise<T> {
    const fullMs = await this.warmUp(control);
    const measured = await measure();
    if ((await this.probeMs()) <= TOLERANCE * fullMs) return measured;
    await this.warmUp(control);
    return measure();
  }
}
