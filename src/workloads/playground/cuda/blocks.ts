// The block that a kernel seems to be written for. A launch would say, and a file of kernels has none.
import { MAX_THREADS, product } from '../../../cuda/runtime/limits';
import type { Triple } from '../../../gpu/machine';
import type { EntryPoint } from '../../../wgsl/reflect';
import { Polynomial } from '../guess/polynomial';
import { AXES, type KernelUsage, type Settings } from '../guess/usage';
import type { Signature } from './signature';
import { type SharedIndex, Tracer } from './tracer';

/** By the number of axes that are used. */
const USUAL_SIDES = [[], [256], [16, 16], [8, 8, 4]];
const SIDE_NAMES = AXES.map((axis) => `side${axis}`);
const SETTINGS: Settings = { of: ({ path }) => Polynomial.of(`'${path}`), override: () => undefined };

export interface BlockGuess {
  /** The likeliest first. */
  blocks: Triple[];
  /** The axes along which the kernel tells its threads or its blocks apart. */
  axes: number;
  hasDynamicShared: boolean;
}

function ratio(a: Polynomial, b: Polynomial): number | undefined {
  const value = a.over(b)?.constant;
  return value !== undefined && value > 1 && Number.isInteger(value) ? value : undefined;
}

/** The 16 of `blockIdx.x * 16 + threadIdx.x`. */
function tileSides(polynomials: Polynomial[], axis: number): number[] {
  return polynomials.flatMap((each) =>
    AXES.filter((along) => along === axis || !each.names.includes(`#lane${along}`))
      .sort((a, b) => Number(b === axis) - Number(a === axis))
      .slice(0, 1)
      .flatMap((along) => ratio(each.factorOf(`#group${along}`), each.factorOf(`#lane${axis}`)) ?? []),
  );
}

/** The 8 of `tile[threadIdx.y + row]`, in a loop that raises `row` by 8. */
function loopStrides(usage: KernelUsage, indices: SharedIndex[], axis: number): number[] {
  return indices.flatMap(({ index }) =>
    index.names
      .filter((name) => usage.variables.get(name)?.kind === 'turn')
      .flatMap(
        (turn) => (index.names.length === 2 && ratio(index.factorOf(turn), index.factorOf(`#lane${axis}`))) || [],
      ),
  );
}

/** The most threads that keep within every shared array which they all index directly. */
function roomInShared(indices: SharedIndex[], axis: number): number | undefined {
  const rooms = indices.flatMap(({ index, length, facts }) => {
    const isForSome = facts.some(
      (fact) => fact.names.includes(`#lane${axis}`) && !fact.names.some((name) => name.startsWith('#group')),
    );
    if (isForSome) return [];
    const lanes = index.names.filter((name) => name.startsWith('#lane'));
    const step = index.factorOf(`#lane${axis}`).plus(index.factorOf(SIDE_NAMES[axis])).constant;
    return lanes.join() === `#lane${axis}` && step! > 0 ? Math.floor(length / step!) : [];
  });
  return rooms.length ? Math.min(...rooms) : undefined;
}

/** The 64 of `assert(blockDim.x == 64)`. */
function statedSide(equations: Polynomial[], axis: number): number | undefined {
  const name = SIDE_NAMES[axis];
  const equation = equations.find(({ names }) => names.join() === name);
  return equation && -equation.with(name, Polynomial.of(0)).constant! / equation.factorOf(name).constant!;
}

/** `usualThreads` is for a kernel of one axis that says nothing of its block. */
export function guessBlocks(kernel: EntryPoint, signature: Signature, usualThreads = USUAL_SIDES[1][0]): BlockGuess {
  const launch = { block: SIDE_NAMES.map((name) => Polynomial.of(name)), dynamicShared: '' };
  const { usage, sharedIndices, equations } = new Tracer(kernel, signature, SETTINGS, launch);
  // What a thread writes says more about its place than what it helps to load.
  const accesses = usage.accesses.toSorted((a, b) => Number(b.writes) - Number(a.writes));
  const polynomials = accesses.flatMap(({ index, facts }) => [index, ...facts]);
  const names = usage.namesBehind(polynomials);
  const used = AXES.filter((axis) => names.has(`#lane${axis}`));
  const usual = used.length === 1 ? [usualThreads] : USUAL_SIDES[used.length];
  const options = AXES.map((axis): number[] => {
    if (!used.includes(axis)) return [1];
    const plain = usual[used.indexOf(axis)];
    const [tile] = tileSides(polynomials, axis);
    const room = roomInShared(sharedIndices, axis);
    // A row may be padded, or have a halo.
    const unpadded = room && 2 ** Math.floor(Math.log2(room));
    const fitting = tile && room ? Math.min(tile, room) : (tile ?? unpadded);
    const all = [
      statedSide(equations, axis),
      loopStrides(usage, sharedIndices, axis)[0],
      fitting,
      room,
      unpadded && unpadded / 2,
      plain,
    ];
    return [
      ...new Set(all.filter((side): side is number => Number.isInteger(side) && side! >= 1 && side! <= MAX_THREADS)),
    ];
  });
  const ranked = [0, 1, 2].map((rank) => options.map((sides) => sides[rank] ?? sides[0]) as Triple);
  const fallback = AXES.map((axis) => usual[used.indexOf(axis)] ?? 1) as Triple;
  const all = [signature.func.usualBlock, ...ranked, fallback].filter(
    (block): block is Triple => !!block && product(block) <= MAX_THREADS,
  );
  const last = AXES.findLast((axis) => names.has(`#lane${axis}`) || all[0][axis] > 1) ?? 0;
  return {
    // A kernel that indexes nothing by its thread, as one that only prints, gets a warp.
    blocks: polynomials.length
      ? [...new Map(all.map((block) => [String(block), block])).values()]
      : [signature.func.usualBlock ?? [32, 1, 1]],
    axes: last + 1,
    hasDynamicShared: usage.accesses.some(({ variable }) => variable === launch.dynamicShared),
  };
}
