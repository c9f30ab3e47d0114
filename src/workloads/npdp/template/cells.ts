import type { Bindings, Kernel, Machine } from '../../../gpu/machine';
import { KernelError } from '../../../wgsl/source';
import { upload } from '../../common/buffers';

const ARRAYS = { f32: Float32Array, i32: Int32Array, u32: Uint32Array };
const GATHERED = 2 ** 20;

/** What the recurrence's `Cell` turned out to be. */
export interface CellType {
  scalar: keyof typeof ARRAYS;
  parts: number;
  bytes: number;
}

/** The parts of each of the cells that were asked for. */
export type GatheredCells = (index: number) => number[];

export function cellTypeOf(gather: Kernel): CellType {
  const table = gather.bindings.find(({ name }) => name === 'table')?.layout;
  if (table?.kind === 'array') {
    const { element } = table;
    const part = element.kind === 'array' ? element.element : element;
    if (part.kind === 'scalar' && part.scalar !== 'bool' && part.scalar !== 'f16') {
      return { scalar: part.scalar, parts: element.size / 4, bytes: table.stride };
    }
  }
  const message = "'Cell' must be f32, i32, u32 or a vector of one of them";
  throw new KernelError([{ ...gather.place, severity: 'error', message }]);
}

export function decodeCells(type: CellType, bytes: ArrayBuffer): GatheredCells {
  const words = new ARRAYS[type.scalar](bytes);
  return (index) => {
    const parts = [];
    for (let part = 0; part < type.parts; part++) parts.push(words[(index * type.bytes) / 4 + part]);
    return parts;
  };
}

/** Reads the cells at `pairs`, a flat list of i and j, as they are once all that is queued has run. */
export async function gatherCells(
  machine: Machine,
  gather: Kernel,
  type: CellType,
  bindings: Bindings,
  pairs: number[],
): Promise<GatheredCells> {
  const reads: Promise<GatheredCells>[] = [];
  for (let first = 0; first < pairs.length; first += 2 * GATHERED) {
    const part = Uint32Array.from(pairs.slice(first, first + 2 * GATHERED));
    const wanted = upload(machine, 'wanted', part);
    const gathered = machine.allocate('found', (part.length / 2) * type.bytes);
    machine.untimed(() => {
      machine.dispatch(gather, { ...bindings, wanted, found: gathered }, Math.ceil(part.length / 2 / gather.lanes));
    });
    reads.push(
      machine.read(gathered).then((bytes) => {
        machine.free(wanted);
        machine.free(gathered);
        return decodeCells(type, bytes);
      }),
    );
  }
  const parts = await Promise.all(reads);
  return (index) => parts[Math.floor(index / GATHERED)](index % GATHERED);
}
