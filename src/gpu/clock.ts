/** After this many senseless readings in a row, a GPU's clock is no longer used. */
const MAX_BAD_READINGS = 3;
/** Browsers round timestamps, so a stretch can read this much longer than it was. */
const ROUNDING_MS = 0.2;

/** A GPU's own clock. Some give timestamps of 0, and some now and then run backwards. */
export class GpuClock {
  private badReadings = 0;
  private idle?: GPUComputePipeline;

  constructor(private readonly gpu: GPUDevice) {}

  get works(): boolean {
    return this.gpu.features.has('timestamp-query') && this.badReadings < MAX_BAD_READINGS;
  }

  /** Apple's GPUs skip a pass with no dispatch, and leave its timestamps at 0. This gives it one that does nothing. */
  occupy(pass: GPUComputePassEncoder): void {
    this.idle ??= this.gpu.createComputePipeline({
      layout: 'auto',
      compute: { module: this.gpu.createShaderModule({ code: '@compute @workgroup_size(1) fn idle() {}' }) },
    });
    pass.setPipeline(this.idle);
    pass.dispatchWorkgroups(1);
  }

  /** The milliseconds between each pair of timestamps, summed. Nothing if they cannot be true of work that took `wallMs`. */
  elapsedMs(stamps: BigUint64Array, wallMs: number): number | undefined {
    let ms = 0;
    for (let i = 0; i < stamps.length; i += 2)
      ms += stamps[i] > 0n && stamps[i + 1] >= stamps[i] ? Number(stamps[i + 1] - stamps[i]) / 1e6 : NaN;
    // The page's clock is rounded too, by up to a millisecond.
    const plausible = ms <= 1.05 * wallMs + 1 + (stamps.length / 2) * ROUNDING_MS;
    if (this.works) this.badReadings = plausible ? 0 : this.badReadings + 1;
    return plausible ? ms : undefined;
  }
}
