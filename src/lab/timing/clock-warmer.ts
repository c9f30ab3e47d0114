import type { Device } from '../../gpu/device';
import { GpuMachine } from '../../gpu/gpu-machine';
import { assemble } from '../../wgsl/source';
import type { Control } from '../host/control';
import text from './peaks.wgsl?raw';
import { timeBatch } from './timing';

// A GPU that rests for a second or two lowers its clock severalfold, and raises it in steps under steady work.

/** Dependent dispatches of one workgroup. They take about a millisecond on any GPU, in inverse proportion to its clock. */
const BEATS = 128;
const NEARLY = 1.15;
const BURST = { workgroups: 1024, ms: 10, maxWallMs: 50 };
/** The first waking has to outlast all the steps, since nothing is known of the highest clock. */
const FIRST_WAKING_MS = 500;
const MAX_WAKING_MS = 1500;

const pulses = new WeakMap<Device, Promise<ClockWarmer>>();

/** Tells how fast a GPU's clock runs, and raises it. */
export class ClockWarmer {
  private fastest?: number;
  private dispatchesInBurst = 1;

  /** `time` runs so many dispatches of so many workgroups, and gives their milliseconds. */
  constructor(private readonly time: (workgroups: number, times: number) => Promise<number>) {}

  /** Nothing for a software adapter. */
  static of(device: Device): Promise<ClockWarmer> | undefined {
    if (device.info.kind === 'gpu' && !pulses.has(device)) pulses.set(device, ClockWarmer.on(device));
    return pulses.get(device);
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
  take(): Promise<number> {
    return this.time(1, BEATS);
  }

  /** Keeps the GPU busy until its clock is as high as it has been, and gives its pulse then. */
  async wake(control: Control): Promise<number> {
    const start = performance.now();
    let fastest = Infinity;
    for (;;) {
      const burstStart = performance.now();
      const ms = await this.time(BURST.workgroups, this.dispatchesInBurst);
      // The wall clock bounds a burst too, whatever the GPU's own says.
      if (ms < BURST.ms && performance.now() - burstStart < BURST.maxWallMs) this.dispatchesInBurst *= 2;
      fastest = Math.min(fastest, await this.take());
      const elapsed = performance.now() - start;
      if (this.fastest !== undefined && fastest <= NEARLY * this.fastest)
        return (this.fastest = Math.min(fastest, this.fastest));
      // A laptop that is hot or unplugged has a new highest clock.
      if (elapsed > (this.fastest === undefined ? FIRST_WAKING_MS : MAX_WAKING_MS)) return (this.fastest = fastest);
      await control.yieldToEventLoop();
    }
  }

  /** Measures at the full clock. The clock may fall under light work, and the measurement is then made once more. */
  async awake<T>(control: Control, measure: () => Promise<T>): Promise<T> {
    const full = await this.wake(control);
    const measured = await measure();
    if ((await this.take()) <= NEARLY * full) return measured;
    await this.wake(control);
    return measure();
  }
}
