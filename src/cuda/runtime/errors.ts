import type { Place } from '../../wgsl/source';
import { IGNORES_RESULT } from '../host/layout';
import type { Process } from './process';

/** CUDA's own numbers and words. */
export const ERRORS = {
  cudaSuccess: [0, 'no error'],
  cudaErrorInvalidValue: [1, 'invalid argument'],
  cudaErrorMemoryAllocation: [2, 'out of memory'],
  cudaErrorInvalidConfiguration: [9, 'invalid configuration argument'],
  cudaErrorInvalidSymbol: [13, 'invalid device symbol'],
  cudaErrorInvalidMemcpyDirection: [21, 'invalid copy direction for memcpy'],
  cudaErrorNoDevice: [100, 'no CUDA-capable device is detected'],
  cudaErrorInvalidDevice: [101, 'invalid device ordinal'],
  cudaErrorInvalidResourceHandle: [400, 'invalid resource handle'],
  cudaErrorNotReady: [600, 'device not ready'],
  cudaErrorIllegalAddress: [700, 'an illegal memory access was encountered'],
  cudaErrorAssert: [710, 'device-side assert triggered'],
  cudaErrorMisalignedAddress: [716, 'misaligned address'],
} as const;

export type ErrorName = keyof typeof ERRORS;

export const ERRORS_OF_FAULTS = {
  assertion: 'cudaErrorAssert',
  'stray-pointer': 'cudaErrorIllegalAddress',
  misaligned: 'cudaErrorMisalignedAddress',
} as const;

/** A call of CUDA's runtime fails. The program gets the code, and the user the message. */
export class CudaFailure extends Error {
  constructor(
    readonly error: ErrorName,
    message: string,
  ) {
    super(message);
  }
}

/** The errors of one run. One that the program sees is its own business, and one that it never sees is a hazard. */
export class ErrorState {
  /** A fault in a kernel makes every later call fail. */
  sticky = 0;
  private last = 0;
  private readonly unseen = new Map<Place, string>();

  constructor(private readonly process: Process) {}

  /** Gives the code. `returned` says whether the call hands it to the program. */
  record({ error, message }: CudaFailure, returned: boolean): number {
    const { memory } = this.process;
    this.unseen.set(memory.place, `${message} CUDA reports ${error}`);
    if (returned && !(memory.control('site') & IGNORES_RESULT)) this.see([memory.place]);
    return (this.last = ERRORS[error][0]);
  }

  /** What a call gives that has found nothing wrong itself. */
  get status(): number {
    this.last = this.sticky || this.last;
    return this.sticky;
  }

  private see(places: Place[]): void {
    for (const place of places) {
      this.process.findings.warn('misuse', place, `${this.unseen.get(place)}.`);
      this.unseen.delete(place);
    }
  }

  lastError(clears: boolean): number {
    const code = this.last;
    if (!(this.process.memory.control('site') & IGNORES_RESULT)) this.see([...this.unseen.keys()]);
    if (clears) this.last = 0;
    return code;
  }

  reportUnseen(): void {
    for (const [place, message] of this.unseen)
      this.process.findings.hazard('misuse', place, `${message}, and the program never checks.`);
  }
}
