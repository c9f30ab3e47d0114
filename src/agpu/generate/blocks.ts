import { increase } from '../../wasm/memory';
import type { I32 } from '../../wasm/values';
import { type Block, type Operation, isMemoryOperation } from '../ir';
import { load, loadShared, store } from '../runtime/accesses';
import { ATOMICS } from '../runtime/atomics';
import { ELEMENTARY } from '../runtime/elementary';
import { host } from '../runtime/host';
import { gather, move, scatter } from '../runtime/own-arrays';
import { BlockCounts, LaneSet, state } from '../runtime/state';
import { COMBINATIONS, REACHES, SHUFFLES, ballot, elect } from '../runtime/subgroups';
import { type Area, BASE } from './area';
import { writeFused } from './fused';
import { type Piece, piece } from './pieces';
import { SIMD_OPERATIONS } from './simd-operations';
import type { Stage } from './stages';

/** A step is one unit of work for each active lane, and this many for issuing it. */
const ISSUE_WORK = 12;
/** What a lane's access to a word costs beside that. */
const ACCESS_WORK = { uniform: 0, workgroup: 4, storage: 8 };
/** And its history, where the word is one of many that may be written. */
const HISTORY_WORK = 12;
/** Likewise a sine or the like, and an operation that is left to JavaScript. */
const ELEMENTARY_WORK = 5;
const JAVASCRIPT_WORK = 30;

function extraWork(operation: Operation, watched: boolean): number {
  if (isMemoryOperation(operation)) {
    const { space, writable } = operation.region;
    const history = space === 'storage' && writable && !watched ? HISTORY_WORK : 0;
    return (ACCESS_WORK[space] + history) * operation.parts.length;
  }
  if (operation.kind !== 'compute') return 0;
  if (operation.name in ELEMENTARY) return ELEMENTARY_WORK;
  return operation.name in SIMD_OPERATIONS ? 0 : JAVASCRIPT_WORK;
}

function fixedWork({ kind, steps, outs }: Operation): number {
  return ISSUE_WORK * steps + (kind === 'move' ? outs.length : 0);
}

function writeCounts(area: Area, block: Block, watched: boolean, lanes: I32): void {
  const sum = (of: (operation: Operation) => number): number =>
    block.operations.reduce((total, operation) => total + of(operation), 0);
  const [set, counts] = [LaneSet.at(lanes), BlockCounts.at(BASE, area.countsOf(block))];
  const steps = sum((operation) => operation.steps);
  if (steps || watched) increase(counts.warps, set.warps);
  if (steps) increase(set.pending, steps);
  increase(state.work, set.count.mul(steps + sum((operation) => extraWork(operation, watched))).add(sum(fixedWork)));
  if (!watched) return;
  increase(counts.lanes, set.count);
  increase(counts.runs, 1);
}

function writeCall(area: Area, operation: Operation, lanes: I32): void {
  const site = BASE.add(area.addSite(operation));
  switch (operation.kind) {
    case 'load':
      return (area.varies(operation.outs[0]) ? load : loadShared)(site, lanes);
    case 'atomic':
      return ATOMICS[operation.name](site, lanes);
    case 'combine':
      return COMBINATIONS[operation.name](site, lanes, operation.identity, REACHES[operation.reach]);
    case 'shuffle':
      return SHUFFLES[operation.route](site, lanes);
    case 'store':
    case 'move':
    case 'gather':
    case 'scatter':
    case 'ballot':
    case 'elect':
      return { store, move, gather, scatter, ballot, elect }[operation.kind](site, lanes);
    default:
      return host.perform(site, lanes);
  }
}

/** A block's counting, and then its stages. */
export function blockPieces(area: Area, block: Block, stages: Stage[], watched: boolean): Piece[] {
  return [
    piece(2, (lanes) => writeCounts(area, block, watched, lanes)),
    ...stages.map(({ fused, called }) =>
      fused
        ? piece(2 + fused.length, (lanes) => writeFused(area, fused, lanes))
        : piece(1, (lanes) => writeCall(area, called, lanes)),
    ),
  ];
}
