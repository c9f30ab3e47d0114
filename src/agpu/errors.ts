import { spentBudgetMessage } from '../gpu/loop-watch';
import { LimitError, MachineError } from '../gpu/machine';
import { type Place, nameLine } from '../wgsl/source';

/** Valid WGSL that the model cannot run. It says nothing about whether the kernel is right. */
export class UnsupportedError extends MachineError {
  constructor(
    readonly place: Place,
    what: string,
  ) {
    super(`${place.file}, ${nameLine(place)}: the model cannot run this (${what}).`);
  }
}

/** The run as a whole passed the work that its caller allowed. */
export class BudgetError extends LimitError {
  constructor(message = 'This problem is too large for the model. Choose a smaller size.') {
    super(message);
  }
}

/** One loop passed the work that the model allows it. That it is endless is only a guess. */
export class LongLoopError extends BudgetError {
  constructor(readonly place: Place) {
    super(spentBudgetMessage(place, 'on the model'));
  }
}

/** A loop waits for an invocation that the model would run only after it. On a GPU the two may run side by side. */
export class WaitError extends UnsupportedError {
  constructor(place: Place) {
    super(place, 'the loop waits for an invocation that runs later, which WebGPU does not promise to work');
  }
}
