import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { UnsupportedError } from '../agpu/errors';
import type { Hazard, Profile } from '../agpu/report';
import { EndlessLoopError } from '../gpu/loop-watch';
import { LimitError, MachineError } from '../gpu/machine';
import { Refusal } from '../input/refusal';
import { type Diagnostic, KernelError } from '../wgsl/source';
import type { Check } from '../workloads/check';
import type { Outcome } from '../workloads/workload';

export type { Hazard, Profile };

export interface Timing {
  /** From the start of the run to its answer: compiling, uploading, running and reading back. */
  totalMs: number;
  /** The algorithm alone, with its data resident: the median where the run was repeated. */
  kernelMs: number;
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
}

/** What a right answer's rate stands against. */
export interface Comparison {
  cpu?: { name: string; rate: number };
  /** This GPU's copy bandwidth, in bytes read and written per second. */
  copyRate: number;
}

export interface Answered extends Pick<Outcome<unknown>, 'answer' | 'summary' | 'fingerprint' | 'reached' | 'traffic'> {
  digest: string;
  machine: string;
  variant: string;
  timing: Timing;
}

export interface Findings {
  hazards: Hazard[];
  notes: string[];
  profile?: Profile;
  /** The size at which the model gave `profile` and `hazards`, where that is not the run's own. */
  modelSize?: string;
  /** The run itself was on the model at that size, so its answer is not that of the problem as stated. */
  shrunk?: boolean;
  /** The run failed because the model cannot run valid code, which says nothing about the kernel. */
  unsupported?: boolean;
}

export type Result = Findings &
  (
    | ({ status: 'right'; message?: undefined; check: Check; comparison?: Comparison } & Answered)
    | ({ status: 'wrong'; message: string; check: Check } & Answered)
    | ({ status: 'failed' | 'refused'; message: string; diagnostics?: Diagnostic[] } & Partial<Answered>)
    | ({ status: 'stopped'; message: string } & Partial<Answered>)
  );

export function digestOf(answer: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(answer)))).slice(0, 16);
}

/** Turns whatever ended a run early into a result with a plain message. */
export function resultOfError(error: unknown): Result {
  const { message } = error as Error;
  const nothing: Findings = { hazards: [], notes: [] };
  if (error instanceof Refusal || error instanceof LimitError) return { ...nothing, status: 'refused', message };
  if (error instanceof KernelError) return { ...nothing, status: 'failed', message, diagnostics: error.diagnostics };
  if (error instanceof EndlessLoopError) {
    const hazard: Hazard = {
      kind: 'endless-loop',
      lines: [error.place.line],
      places: [error.place],
      invocations: [],
      message,
    };
    return { ...nothing, status: 'failed', message, hazards: [hazard] };
  }
  if (error instanceof UnsupportedError) return { ...nothing, status: 'failed', message, unsupported: true };
  if (error instanceof MachineError) return { ...nothing, status: 'failed', message };
  if (error instanceof RangeError && /allocation failed|invalid (typed )?array (buffer )?length/i.test(message)) {
    return { ...nothing, status: 'failed', message: 'The computer ran out of memory. Choose a smaller size.' };
  }
  return { ...nothing, status: 'failed', message: `The host program could not go on: ${message}` };
}
