import { encodeModule } from '../../wasm/module';
import { load, loadShared, locate, store } from './accesses';
import {
  barrier,
  endTurn,
  join,
  lanesGoing,
  park,
  release,
  split,
  startWorkgroup,
  survivors,
  warpInTurn,
  waysTaken,
  withoutParked,
} from './control';
import { gather, move, scatter } from './own-arrays';

/**
 * The routines that all kernels share, in a module of their own, which the browser optimises only once.
 * Any other, such as one kind of atomic, becomes part of each kernel that calls it.
 */
export const SHARED_ROUTINES = new Set(
  [
    [load, loadShared, locate, store],
    [gather, move, scatter],
    [startWorkgroup, barrier, join, split, waysTaken, lanesGoing, park, release, withoutParked],
    [warpInTurn, endTurn, survivors],
  ].flatMap((routines) => routines.map(({ linked }) => linked)),
);

let compiled: WebAssembly.Module | undefined;

export function runtimeModule(): WebAssembly.Module {
  return (compiled ??= new WebAssembly.Module(encodeModule([...SHARED_ROUTINES])));
}
