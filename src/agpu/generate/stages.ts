import type { Block, Operation, Register } from '../ir';

// A block runs in stages. Neighbouring operations in which no lane can see another are *fused* into one loop over
// the lanes, and keep their values in the processor's registers. Any other operation is a stage of its own.

/** Longer loops take the browser too long to optimise, and wider copies are not spelled out. */
const MAX_FUSED = 200;
const MAX_WIDTH = 32;

export type Stage = { fused: Operation[]; called?: undefined } | { fused?: undefined; called: Operation };

function canFuse(operation: Operation, watched: boolean): boolean {
  switch (operation.kind) {
    case 'move':
      return operation.outs.length <= MAX_WIDTH;
    case 'load': {
      const { region, offset, parts } = operation;
      const isFewWords = parts.length <= MAX_WIDTH && parts.every(({ bytes }) => bytes === 4);
      return !watched && region.space === 'uniform' && offset.kind === 'constant' && isFewWords;
    }
    default:
      return ['compute', 'index', 'checkValue', 'chooseSide'].includes(operation.kind);
  }
}

/** The registers that the host reads after a fused loop, if a check in it has seen a fault. */
export function evidenceFor({ kind, inputs }: Operation): Register[] {
  if (kind === 'index') return inputs.slice(1);
  return kind === 'checkValue' || kind === 'chooseSide' ? inputs : [];
}

export function stagesOf({ operations }: Block, watched: boolean): Stage[] {
  const stages: Stage[] = [];
  const evidence = new Set<Register>();
  for (const operation of operations) {
    if (operation.kind === 'control') continue;
    if (!canFuse(operation, watched)) {
      stages.push({ called: operation });
      continue;
    }
    const open = stages.at(-1)?.fused;
    if (open && open.length < MAX_FUSED && !operation.outs.some((out) => evidence.has(out))) open.push(operation);
    else {
      stages.push({ fused: [operation] });
      evidence.clear();
    }
    for (const register of evidenceFor(operation)) evidence.add(register);
  }
  return stages;
}
