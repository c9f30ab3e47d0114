import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { LongLoopError, UnsupportedError } from '../../agpu/errors';
import type { Hazard, Profile, Warning } from '../../agpu/report';
import { toJson } from '../../format/json';
import { EndlessLoopError } from '../../gpu/loop-watch';
import { LimitError, MachineError } from '../../gpu/machine';
import { Refusal, type Remedy } from '../../input/refusal';
import { type Diagnostic, KernelError } from '../../wgsl/source';
import type { Check } from '../../workloads/check';
import type { Outcome } from '../../workloads/workload';
import { type Diagnosis } from '../../explain/diagnosis';

export type { Hazard, Profile, Warning };

export interface Timing {
  /** From the start of the run to its answer: compiling, uploading, running and reading back. */
  totalMs: number;
  /** The algorithm alone, with its data resident: the median where the run was repeated. */
  kernelMs: number;
  /** Where the CPU is part of the algorithm and the GPU has a clock: the part of that in which the GPU worked. */
  deviceMs?: number;
  rate: number;
  unit: string;
  /** `model` is the wall time of a simulation, which says nothing about any GPU. */
  clock: 'device' | 'wall' | 'model';
  compileMs: number;
  uploadMs: number;
  /** What the first run took beyond its device time: queueing, reading back, and work on the CPU. */
  readbackMs: number;
  /** Fastest and slowest of `samples` timings after a warm-up. One sample is the first run itself. */
  spreadMs: [number, number];
  samples: number;
  /** The time includes the loop guard. */
  guarded?: boolean;
  /** Much of the time is the browser's delay in reporting results, so the GPU is faster than this says. */
  upperBound?: boolean;
}

/** What a right answer's rate stands against. */
export interface Yardsticks {
  cpu?: { name: string; rate: number };
  /** This GPU's copy bandwidth, in bytes read and written per second. */
  copyRate: number;
  /** Its f32 operations per second. A multiply-add is two. */
  arithmeticRate: number;
}

export interface Answered extends Pick<Outcome<unknown>, 'answer' | 'summary' | 'fingerprint' | 'reached' | 'traffic'> {
  digest: string;
  machine: string;
  variant: string;
  timing: Timing;
}

export interface Findings {
  hazards: Hazard[];
  warnings: Warning[];
  notes: string[];
  profile?: Profile;
  /** The size at which the model gave `profile` and `hazards`, where that is not the run's own. */
  modelSize?: string;
  /** Why the run takes its time, where that was asked. */
  diagnosis?: Diagnosis;
  /** Beside it, the model's counts for the whole run, scaled up from a sample. */
  scaledProfile?: Profile;
  /** The part of the run's work that the model searched for hazards, from 0 to 1. */
  modelShare?: number;
  /** The kernel's atomics may depend on the order of invocations, and the model had no time to try others. */
  ordersUntried?: boolean;
  /** The check that the same kernels failed on the model, beside a run on the GPU. */
  modelCheck?: Check;
  /** The run failed because the model cannot run valid code, which says nothing about the kernel. */
  unsupported?: boolean;
  /** Why the model ran this although there is a GPU. */
  onModelBecause?: string;
}

/** A problem that would keep the model busy for minutes. */
export interface Forecast {
  seconds: number;
  /** A value of the size parameter that takes about `seconds`. It is `settable` unless an input file fixes the size. */
  fitting?: { param: string; title: string; value: number; seconds: number; settable: boolean };
}

/** A run in which nothing was found wrong. It has an answer and a speed, and is `right` if the answer was checked. */
export type Success = Findings &
  Answered & { check: Check; comparison?: Yardsticks } & (
    { status: 'right'; message?: undefined } | { status: 'unchecked'; message: string }
  );

export type Result =
  | Success
  | (Findings & Answered & { status: 'wrong'; message: string; check: Check })
  | (Findings &
      Partial<Answered> &
      (
        | {
            status: 'failed' | 'refused';
            message: string;
            diagnostics?: Diagnostic[];
            forecast?: Forecast;
            remedy?: Remedy;
          }
        | { status: 'stopped'; message: string; resumable?: boolean }
      ));

export function noFindings(): Findings {
  return { hazards: [], warnings: [], notes: [] };
}

export function succeeded(result: Result | undefined): result is Success {
  return result?.status === 'right' || result?.status === 'unchecked';
}

/** Whether a run has a speed: it succeeded, and not on the model. */
export function isTimed(result: Result | undefined): result is Success & { timing: { clock: 'device' | 'wall' } } {
  return succeeded(result) && result.timing.clock !== 'model';
}

/** The check whose differences explain a wrong result: the run's own, or else the model's. */
export function failedCheckOf(result: Result): Check | undefined {
  if (result.status !== 'wrong') return undefined;
  return result.check.kind === 'failed' ? result.check : result.modelCheck;
}

export function digestOf(answer: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(toJson(answer)))).slice(0, 16);
}

const CHECKSUM_PREFIX = 'sum-';

/** A long answer's digest comes from its checksums, unless it is to be held against a `claimed` digest of all its numbers. */
export function digestOfOutcome({ answer, checksums }: Outcome<unknown>, claimed?: { digest: string }): string {
  const inFull = !checksums || (claimed && !claimed.digest.startsWith(CHECKSUM_PREFIX));
  return inFull ? digestOf(answer) : CHECKSUM_PREFIX + digestOf(checksums);
}

/** Turns whatever ended a run early into a result with a plain message. */
export function resultOfError(error: unknown): Result {
  const { message } = error as Error;
  const nothing = noFindings();
  if (error instanceof Refusal) {
    const { field, choices } = error.details;
    return { ...nothing, status: 'refused', message, remedy: { field, choices } };
  }
  if (error instanceof KernelError) return { ...nothing, status: 'failed', message, diagnostics: error.diagnostics };
  if (error instanceof EndlessLoopError || error instanceof LongLoopError) {
    const hazard: Hazard = {
      kind: 'endless-loop',
      lines: [error.place.line],
      places: [error.place],
      invocations: [],
      message,
    };
    return { ...nothing, status: 'failed', message, hazards: [hazard] };
  }
  if (error instanceof LimitError) return { ...nothing, status: 'refused', message };
  if (error instanceof UnsupportedError) return { ...nothing, status: 'failed', message, unsupported: true };
  if (error instanceof MachineError) return { ...nothing, status: 'failed', message };
  if (error instanceof RangeError && /allocation failed|invalid (typed )?array (buffer )?length/i.test(message)) {
    return { ...nothing, status: 'failed', message: 'The computer ran out of memory. Choose a smaller size.' };
  }
  return { ...nothing, status: 'failed', message: `The host program could not go on: ${message}` };
}
