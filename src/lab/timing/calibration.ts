import type { GpuProfile } from '../../explain/gpu-profile';
import type { Device } from '../../gpu/device';
import type { Control } from '../host/control';
import { ClockWarmer } from './clock-warmer';
import { peaksOf } from './peaks';
import { type Settings, Stopwatch } from './stopwatch';
import { type Overrides } from '../../wgsl/module';

const KB = 1024;
/** A software adapter is measured at a small part of the sizes. */
const SIZES = {
  gpu: { bytes: 2 ** 28, waves: 8, turns: 2048, starts: 32768 },
  software: { bytes: 2 ** 20, waves: 1, turns: 32, starts: 256 },
};
const IN_FLIGHT: Overrides[] = [{ LANES: 256 }, { LANES: 32 }, { LANES: 32, TILE_WORDS: 3 * KB }];
const COMPILED_FIRST = [
  'nothing',
  'read_vectors',
  'write_vectors',
  'read_strided',
  'read_scattered',
  'read_near',
  'read_workgroup',
  'add_scattered',
  'exchange_one',
  'add_in_workgroup',
  'integers',
  'roots',
  'open_loop',
  'dependent',
  'barriers',
  'chase',
];

const progress = new WeakMap<Device, Map<string, number>>();

function nearestPowerOfTwo(value: number): number {
  return 2 ** Math.round(Math.log2(value));
}

/** Each method measures one part of a GPU's profile. */
class Calibration {
  private dispatchTime = 0;
  /** Enough to fill the GPU several times. */
  private workgroups = 1;

  constructor(
    private readonly watch: Stopwatch,
    private readonly sizes: (typeof SIZES)['gpu'],
  ) {}

  /** Without the gap before a dispatch. */
  private async busy(...request: Parameters<Stopwatch['seconds']>): Promise<number> {
    const seconds = await this.watch.seconds(...request);
    return Math.max(seconds - this.dispatchTime, seconds / 10);
  }

  /** Per second, where each lane of a full GPU does `each` of something. */
  private async rate(entry: string, each: number, settings?: Settings, workgroups = this.workgroups): Promise<number> {
    return (workgroups * 256 * each) / (await this.busy(entry, workgroups, settings));
  }

  async launches(): Promise<
    Pick<
      GpuProfile,
      | 'dispatchTime'
      | 'restartTime'
      | 'workgroupStartRate'
      | `${'lanes' | 'workgroups' | 'workgroupBytes'}InFlight`
      | 'cores'
    >
  > {
    const { watch, sizes } = this;
    this.dispatchTime = await watch.seconds('nothing', 1);
    const workgroupStartRate = sizes.starts / (await this.busy('nothing', sizes.starts));
    const held = [];
    for (const overrides of IN_FLIGHT)
      held.push(await watch.inFlight(sizes.starts / 4, { turns: sizes.turns }, overrides));
    this.workgroups = Math.min(2 ** 15, sizes.waves * Math.max(held[0], 16));
    // One workgroup has one core to itself, and keeps its special units as busy as many would.
    const cores = (await this.rate('roots', 1)) / (await this.rate('roots', 1, {}, 1));
    const workgroupsInCore = Math.max(1, Math.round(held[0] / cores));
    return {
      dispatchTime: this.dispatchTime,
      restartTime: Math.max((await watch.secondsApart()) - this.dispatchTime, this.dispatchTime / 10),
      workgroupStartRate,
      cores: Math.max(1, Math.round(held[0] / workgroupsInCore)),
      lanesInFlight: 256 * held[0],
      workgroupsInFlight: held[1],
      workgroupBytesInFlight: held[2] * 13 * KB,
    };
  }

  /** A cache ends where reading the same bytes again and again falls to near the speed of memory. */
  async caches(
    memoryRate: number,
  ): Promise<
    Pick<GpuProfile, `cache${'Bytes' | 'Rate' | 'WriteRate' | 'ScatterRate'}` | 'sectorBytes' | 'memoryScatterRate'>
  > {
    const streaming = (entry: string, bytes: number): Promise<number> =>
      this.rate(entry, 64, { count: bytes / 16 }, Math.min(2 ** 15, Math.max(this.workgroups, bytes / KB / 8)));
    let cacheBytes = 256 * KB;
    while (4 * cacheBytes <= this.watch.bytes && (await streaming('read_vectors', 2 * cacheBytes)) > 1.5 * memoryRate)
      cacheBytes *= 2;
    const cacheRate = await streaming('read_vectors', cacheBytes / 2);
    const inCache = { mask: cacheBytes / 4 / 4 - 1 };
    const bytesAtStride = async (stride: number): Promise<number> =>
      cacheRate / (await this.rate('read_strided', 4, { ...inCache, stride }));
    return {
      cacheBytes,
      cacheRate,
      cacheWriteRate: await streaming('write_vectors', Math.min(cacheBytes / 2, 2 ** 25)),
      cacheScatterRate: await this.rate('read_scattered', 4, inCache),
      sectorBytes: (await bytesAtStride(16)) < 45 ? 32 : (await bytesAtStride(32)) < 90 ? 64 : 128,
      memoryScatterRate: await this.rate('read_scattered', 4, { mask: this.watch.bytes / 4 - 1 }),
    };
  }

  async nearMemories(
    cacheScatterRate: number,
  ): Promise<Pick<GpuProfile, 'nearBytes' | 'nearRate' | 'workgroupRate' | 'combinesIncrements'>> {
    let served = 8 * KB;
    while (
      served < 256 * KB &&
      (await this.rate('read_scattered', 4, { mask: served / 2 - 1 })) > 2.5 * cacheScatterRate
    )
      served *= 2;
    const settings = { turns: 16, stride: 32 };
    const [counting, adding] = [
      await this.busy('add_in_workgroup', this.workgroups, settings),
      await this.busy('add_in_workgroup', this.workgroups, settings, { TILE_WORDS: 2 }),
    ];
    return {
      nearBytes: 1.5 * served,
      nearRate: await this.rate('read_near', 16 * 8 * 16, settings),
      workgroupRate: await this.rate('read_workgroup', 16 * 8 * 16, settings),
      combinesIncrements: counting < adding / 2,
    };
  }

  async atomics(): Promise<Pick<GpuProfile, 'atomicRate' | 'atomicPlaceRate' | 'atomicPlaceBytes'>> {
    const few = Math.ceil(this.workgroups / 16);
    const atomicPlaceRate = await this.rate('exchange_one', 1, {}, few);
    // The atomics on 4 KiB go as many times faster than those on one word as it has queues.
    const queues = (await this.rate('add_scattered', 1, { mask: KB - 1 }, 4 * few)) / atomicPlaceRate;
    return {
      atomicRate: await this.rate('add_scattered', 1, { mask: 256 * KB - 1 }),
      atomicPlaceRate,
      atomicPlaceBytes: Math.min(4 * KB, Math.max(32, nearestPowerOfTwo((4 * KB) / queues))),
    };
  }

  async instructions(floatRate: number): Promise<Pick<GpuProfile, 'integerRate' | 'specialRate' | 'loopInstructions'>> {
    return {
      integerRate: await this.rate('integers', 256 * 16),
      specialRate: await this.rate('roots', 256 * 4),
      // The test, the step and the branch of a loop, and this one's body, are counted as its instructions anyway.
      loopInstructions: Math.max(1, floatRate / (await this.rate('open_loop', 256, { turns: 256 })) - 5),
    };
  }

  async latencies(
    cacheBytes: number,
  ): Promise<Pick<GpuProfile, `${'arithmetic' | 'loop' | 'near' | 'cache' | 'memory'}Latency` | 'barrierTime'>> {
    const { turns } = this.sizes;
    const perTurn = async (entry: string, settings: Settings = {}): Promise<number> =>
      (await this.busy(entry, 1, { turns, ...settings })) / (settings.turns ?? turns);
    const turn = (await this.busy('open_loop', 1, { turns }, { LANES: 1 })) / turns;
    const beyondTurn = (seconds: number): number => Math.max(seconds - turn, seconds / 4);
    const arithmeticLatency = beyondTurn(await perTurn('dependent')) / 64;
    const chase = async (bytes: number, steps: number): Promise<number> =>
      beyondTurn(await perTurn('chase', { mask: bytes / 4 - 1, turns: steps }));
    const cacheLatency = await chase(Math.min(cacheBytes / 2, 1024 * KB), 4 * turns);
    return {
      arithmeticLatency,
      loopLatency: Math.max(turn - 5 * arithmeticLatency, turn / 4),
      barrierTime: beyondTurn(await perTurn('barriers')),
      nearLatency: await chase(4 * KB, turns),
      cacheLatency,
      memoryLatency: Math.max(cacheLatency, await this.coldLatency(beyondTurn)),
    };
  }

  /** A chase that is repeated would find its lines in the cache, so a sweep through memory comes before each. */
  private async coldLatency(beyondTurn: (seconds: number) => number): Promise<number> {
    const { watch, sizes } = this;
    const turns = 4 * sizes.turns;
    return beyondTurn((await watch.secondsWhenCold('chase', { mask: watch.bytes / 4 - 1, turns })) / turns);
  }
}

/** Measures a GPU's profile. If it is stopped, the next call goes on from there. */
export async function calibrate(device: Device, control: Control): Promise<GpuProfile> {
  const { kind, name, subgroups } = device.info;
  const sizes = SIZES[kind === 'gpu' ? 'gpu' : 'software'];
  const known = progress.get(device) ?? progress.set(device, new Map()).get(device)!;
  const watch = new Stopwatch(device, control, known, sizes.bytes);
  try {
    await Promise.all([
      ...COMPILED_FIRST.map((entry) => watch.kernel(entry)),
      ...IN_FLIGHT.map((overrides) => watch.kernel('in_flight', overrides)),
    ]);
    const { copyRate: memoryRate, arithmeticRate } = await peaksOf(device);
    await (await ClockWarmer.of(device))?.warmUp(control);
    const floatRate = arithmeticRate / 2;
    const parts = new Calibration(watch, sizes);
    const launches = await parts.launches();
    const caches = await parts.caches(memoryRate);
    const profile = {
      name,
      // A GPU with several widths mostly uses 32.
      warp: Math.min(Math.max(32, subgroups?.min ?? 32), subgroups?.max ?? 32) as GpuProfile['warp'],
      ...launches,
      memoryRate,
      ...caches,
      ...(await parts.nearMemories(caches.cacheScatterRate)),
      ...(await parts.atomics()),
      floatRate,
      ...(await parts.instructions(floatRate)),
      ...(await parts.latencies(caches.cacheBytes)),
    };
    progress.delete(device);
    return profile;
  } finally {
    watch.dispose();
  }
}
