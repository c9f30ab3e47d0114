import { wordAt } from '../../wasm/memory';
import { type Cell, choose, forRange, local, repeat, when } from '../../wasm/statements';
import { type I32, f64 } from '../../wasm/values';
import { type Branch, type Leave, type Loop, type Register, type Statement, statementsIn } from '../ir';
import * as runtime from '../runtime/control';
import { host } from '../runtime/host';
import { BARRIERS, LANE_SET_BYTES, LaneSet, LoopClock, NO_LANES, Waiting, state } from '../runtime/state';
import { type Area, BASE } from './area';
import { blockPieces } from './blocks';
import { type Piece, around, outlined, piece, sequence } from './pieces';
import type { Stage } from './stages';

// Control flow. The active lanes are a pointer to a set. Code at some depth of nesting writes only the sets of its
// own depth and those below, so the sets that enclosing statements have saved stay as they are.

export interface Context {
  area: Area;
  stages: Stage[][];
  watched: boolean;
  /** Whether the warps are yet to be parted, to run one after another from barrier to barrier. */
  partsWarps: boolean;
  depth: number;
  /** The depth inside the statement that has each label. */
  labels: Map<number, number>;
}

function deeper(context: Context): Context {
  return { ...context, depth: context.depth + 1 };
}

function roomAt({ area, depth }: Context): I32 {
  return BASE.add(area.setsAt(depth));
}

function uniformValue({ area }: Context, register: Register): I32 {
  return wordAt(BASE, area.slotOf(register));
}

/** Runs `write`, and then goes on with the lanes that started, but for those that have jumped past its end. */
function rejoining(context: Context, inner: Piece[], write: Piece['write'], label?: number): Piece {
  const whole = around(
    inner,
    (lanes) => {
      const [started, parked] = [local(lanes), local(state.parked)];
      write(lanes);
      lanes.set(started);
      if (inner.some(({ jumpsTo }) => jumpsTo.includes(label!))) {
        const waiting = BASE.add(context.area.waitingAt(context.depth + 1));
        when(Waiting.at(waiting).count, () => runtime.release(waiting));
      }
      if (whole.narrows) when(state.parked.ne(parked), () => lanes.set(runtime.withoutParked(lanes, roomAt(context))));
    },
    label,
  );
  return whole;
}

function runIfAny(arm: Piece, lanes: Cell<'i32'>, chosen: I32): void {
  lanes.set(chosen);
  when(LaneSet.at(lanes).count, () => arm.write(lanes));
}

function branch(context: Context, statement: Branch): Piece {
  const { area } = context;
  if (!area.varies(statement.way)) {
    const arms = statement.arms.map((arm) => listPiece(context, arm));
    const cases = (lanes: Cell<'i32'>): (() => void)[] => arms.map((arm) => () => arm.write(lanes));
    return around(arms, (lanes) => choose(uniformValue(context, statement.way), cases(lanes)));
  }
  const arms = statement.arms.map((arm) => listPiece(deeper(context), arm));
  const [site, room] = [BASE.add(area.addSite(statement)), roomAt(deeper(context))];
  return rejoining(context, arms, (lanes) => {
    if (arms.length === 2) {
      const hasElse = statement.arms[0].length > 0;
      const yes = local(runtime.split(site, lanes, 1, room, hasElse ? room.add(LANE_SET_BYTES) : 0));
      const no = local(state.others);
      runIfAny(arms[1], lanes, yes);
      if (hasElse) runIfAny(arms[0], lanes, no);
      return;
    }
    const [all, taken] = [local(lanes), local(runtime.waysTaken(site, lanes))];
    for (const [way, arm] of [...arms.entries()].toReversed())
      when(taken.and(1 << way), () => runIfAny(arm, lanes, runtime.lanesGoing(site, all, way, room)));
  });
}

function leave(context: Context, statement: Leave): Piece {
  const { area } = context;
  const { condition, stay } = statement;
  const write: Piece['write'] = (lanes) => {
    if (!area.varies(condition)) return when(uniformValue(context, condition).ne(stay), () => lanes.set(NO_LANES));
    lanes.set(runtime.split(BASE.add(area.addSite(statement)), lanes, stay, roomAt(context), 0));
  };
  return { ...piece(1, write), narrows: true };
}

/** A turn is a function of its own, so that a long loop gains from the browser's optimising it. */
function loop(context: Context, statement: Loop): Piece {
  const { area } = context;
  const site = BASE.add(area.addSite(statement));
  const clock = LoopClock.at(BASE, area.addLoopClock(statement));
  const look = piece(1, (lanes) => when(f64.lt(clock.nextLook, state.work), () => host.lookAtLoop(site, lanes)));
  const [head, body] = [statement.head, statement.body].map((list) => listPiece(deeper(context), list));
  const turn = outlined(sequence([head, look, body]));
  const write: Piece['write'] = (lanes) => {
    clock.start.set(state.work);
    clock.nextLook.set(f64.add(state.work, clock.firstLook));
    repeat(() => {
      turn.write(lanes);
      return LaneSet.at(lanes).count;
    });
  };
  return rejoining(context, [turn], write, statement.label);
}

function piecesOf(context: Context, statement: Statement): Piece[] {
  const { area, labels } = context;
  if (statement.kind === 'loop' || statement.kind === 'labelled') labels.set(statement.label, context.depth + 1);
  switch (statement.kind) {
    case 'block':
      return blockPieces(area, statement, context.stages[statement.id], context.watched);
    case 'branch':
      return [branch(context, statement)];
    case 'loop':
      return [loop(context, statement)];
    case 'leave':
      return [leave(context, statement)];
    case 'labelled': {
      const body = listPiece(deeper(context), statement.body);
      return [rejoining(context, [body], body.write, statement.label)];
    }
    case 'jump': {
      const write: Piece['write'] = (lanes) => {
        runtime.park(lanes, BASE.add(area.waitingAt(labels.get(statement.label)!)));
        lanes.set(NO_LANES);
      };
      return [{ size: 1, jumpsTo: [statement.label], narrows: true, write }];
    }
    case 'barrier': {
      const site = BASE.add(area.addSite(statement));
      return [piece(1, (lanes) => runtime.barrier(site, lanes, BARRIERS[statement.memory]))];
    }
  }
}

/** Runs statements without a barrier among them for one warp after another. */
function warpByWarp(context: Context, statements: Statement[]): Piece {
  const inner = { ...deeper(context), partsWarps: false };
  const body = outlined(listPiece(inner, statements));
  return around([body], (lanes) => {
    const all = local(lanes);
    forRange(0, LaneSet.at(all).warps, 1, (turn) => {
      lanes.set(runtime.warpInTurn(all, turn, roomAt(inner)));
      body.write(lanes);
      runtime.endTurn(lanes);
    });
    lanes.set(body.narrows ? runtime.survivors(all, roomAt(context)) : all);
  });
}

export function listPiece(context: Context, list: Statement[]): Piece {
  const pieces: Piece[] = [];
  let stretch: Statement[] = [];
  const endStretch = (): void => {
    if (stretch.length) pieces.push(warpByWarp(context, stretch));
    stretch = [];
  };
  for (const statement of list) {
    if (context.partsWarps && !statementsIn([statement]).some(({ kind }) => kind === 'barrier'))
      stretch.push(statement);
    else {
      endStretch();
      for (const each of piecesOf(context, statement)) pieces.push(each);
    }
  }
  endStretch();
  return sequence(pieces);
}
