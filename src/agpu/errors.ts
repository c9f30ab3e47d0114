import { LimitError, MachineError } from '../gpu/machine';
import type { Place } from '../wgsl/source';

/** Valid WGSL that the model cannot run. It says nothing about whether the kernel is right. */
export class UnsupportedError extends MachineError {
  constructor(
    readonly place: Place,
    what: string,
  ) {
    super(`${place.file}, line ${place.line}: the model cannot run this (${what}).`);
  }
}

/** The run as a whole passed the work that its caller allowed. */
export class BudgetError extends LimitError {
  constructor() {
    super('This problem is too large for the model. Choose a smaller size.');
  }
}
