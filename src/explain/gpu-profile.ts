import { z } from 'zod';

const amount = z.number().positive();
const count = z.int().positive();

/** A GPU as the estimate sees it. Rates are for the whole GPU and per second, and times are in seconds. */
export const gpuProfile = z.object({
  name: z.string().max(100),
  /** Where the figures come from, if `lockstep calibrate` did not measure them. */
  source: z.string().max(500).optional(),

  warp: z.literal([4, 8, 16, 32, 64, 128]),
  /** Multiprocessors. A workgroup runs on one. */
  cores: count,
  /** What all of them can hold at once. */
  lanesInFlight: count,
  workgroupsInFlight: count,
  workgroupBytesInFlight: count,
  workgroupStartRate: amount,
  /** From the end of one dispatch to the start of the next. */
  dispatchTime: amount,
  /** What starting and stopping the GPU's clock adds to the work between. */
  restartTime: amount,

  /** Bytes, side by side. */
  memoryRate: amount,
  /** Reads of one word each, at random places. */
  memoryScatterRate: amount,
  memoryLatency: amount,

  /** The cache that all cores share. It moves whole sectors. */
  cacheBytes: amount,
  sectorBytes: z.literal([32, 64, 128]),
  cacheRate: amount,
  cacheWriteRate: amount,
  cacheScatterRate: amount,
  cacheLatency: amount,

  /** The cache of each core. */
  nearBytes: amount,
  nearRate: amount,
  nearLatency: amount,

  /** Bytes of workgroup memory. */
  workgroupRate: amount,
  barrierTime: amount,

  /** Atomics on storage: spread out, and queuing at one place. Words within `atomicPlaceBytes` share a queue. */
  atomicRate: amount,
  atomicPlaceRate: amount,
  atomicPlaceBytes: count,
  /** Whether lanes that add 1 to the same word of workgroup memory do so in one turn. */
  combinesIncrements: z.boolean(),

  /** Instructions of one lane. The special ones are roots, logarithms, sines and conversions. */
  floatRate: amount,
  integerRate: amount,
  specialRate: amount,
  arithmeticLatency: amount,
  /** What a turn of a loop that is not unrolled adds to its body. */
  loopInstructions: amount,
  loopLatency: amount,
});

export type GpuProfile = z.infer<typeof gpuProfile>;
