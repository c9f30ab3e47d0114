import { type KernelIr, type Operation, type Region, type Register, isMemoryOperation, writesMemory } from '../ir';

const known = new WeakMap<Region, boolean>();

function isSameForAll(register: Register, operations: Operation[]): boolean {
  if (register.kind !== 'temporary') return register.kind === 'constant';
  const source = operations.find(({ outs }) => outs.includes(register));
  if (source?.kind === 'load') return source.region.space === 'uniform' && source.offset.kind === 'constant';
  return source?.kind === 'compute' && source.inputs.every((input) => isSameForAll(input, operations));
}

/**
 * Whether a kernel writes a buffer in one statement only, with a value that is the same for the whole dispatch,
 * as a breadth-first search marks vertices. A read that races with that gets the old value or this one.
 */
export function isFlagArray({ blocks }: KernelIr, region: Region): boolean {
  if (!known.has(region)) {
    const operations = blocks.flatMap((block) => block.operations);
    const [write, ...others] = operations.filter(
      (each) => isMemoryOperation(each) && each.region === region && writesMemory(each),
    );
    const marks = region.space === 'storage' && !others.length && write?.kind === 'store';
    known.set(region, marks && write.inputs.every((input) => isSameForAll(input, operations)));
  }
  return known.get(region)!;
}
