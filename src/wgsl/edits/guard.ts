import QuickLRU from 'quick-lru';
import type { AbstractElem, FnElem } from 'wesl/core';
import { RETURN, behaviorOf } from '../syntax/behavior';
import { builtinCalled, calledFunction, walkThroughCalls } from '../analysis/flow';
import { LoopCosts } from '../analysis/loop-cost';
import { hasBudget } from '../analysis/loops';
import { type Module, isEnabled, parseModule } from '../module';
import { type Binding, type EntryPoint, declaredBindings, entryNamed, reachableFrom } from '../reflect';
import { type Edit, type Place, assemble, blankComments, placeOfOffset, rewrite } from '../source';
import { eachChild, isLoop, walk } from '../syntax/tree';
import { findNonUniformCall } from '../analysis/uniformity';

/** A uniform: for each loop, the turns that it may take, and the word of the report that it sets once they are spent. */
export const GUARD_BUDGET = 'lockstep_loop_budget';
export const GUARD_REPORT = 'lockstep_endless_loop';

export interface GuardedLoop {
  place: Place;
  /** About how many sums one turn costs. */
  cost: number;
}

export interface Guard {
  text: string;
  /** The bindings that the guard adds. */
  bindings: Binding[];
  /** An outer loop comes before those inside it. */
  loops: GuardedLoop[];
}

interface Found {
  fn: FnElem;
  loop: AbstractElem & { kind: 'for' | 'while' | 'loop' };
}

/** The guarded text. The counters of the `lasting` loops are private, and the others are variables of their functions. */
function guardedText(module: Module, found: Found[], lasting: Found[], declarations: string): string {
  const { source } = module;
  const code = blankComments(source.text);
  const edits: Edit[] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  const inside = (block: { start: number }): number => code.indexOf('{', block.start) + 1;
  found.forEach(({ fn, loop }, index) => {
    const [turns, budget] = [`lockstep_turns_${index}`, `${GUARD_BUDGET}[${index}]`];
    if (lasting.includes(found[index])) declarations += ` var<private> ${turns}: u32;`;
    else insert(inside(fn.body), `var ${turns} = 0u;`);
    // An outer loop may come here again and again, and all invocations queue for this one word.
    const report = `if (${turns} == ${budget}.x) { atomicStore(&${GUARD_REPORT}[${budget}.y], 1u); ${turns}++; }`;
    insert(inside(loop.body), `if (${turns} >= ${budget}.x) { ${report} break; } ${turns}++;`);
  });
  // A function that only ever left its loop by `return` now has a way out at its end too.
  for (const { returnType, body } of new Set(found.map(({ fn }) => fn))) {
    if (!returnType || body.body.at(-1)?.kind === 'return') continue;
    if (!found.some(({ fn, loop }) => fn.body === body && behaviorOf(loop) === RETURN)) continue;
    insert(body.end - 1, `return ${code.slice(returnType.start, returnType.end).replace(/\s+/g, ' ')}();`);
  }
  return rewrite(source, edits).text + declarations;
}

/** The functions that run more than once because a loop calls them, directly or not. */
function calledInLoops(module: Module, functions: FnElem[]): Set<FnElem> {
  const called = new Set<FnElem>();
  const visit = (node: AbstractElem, inLoop: boolean): void => {
    const fn = inLoop ? calledFunction(module, node) : undefined;
    if (fn && !called.has(fn)) {
      called.add(fn);
      visit(fn.body, true);
    }
    eachChild(node, (child) => visit(child, inLoop || isLoop(node)));
  };
  for (const { body } of functions) visit(body, false);
  return called;
}

function hasCollective(module: Module, root: AbstractElem): boolean {
  let found = false;
  walkThroughCalls(
    module,
    root,
    (node) => (found ||= /Barrier|UniformLoad|^subgroup|^quad/.test(builtinCalled(module, node))),
  );
  return found;
}

/** A guard whose loops are known by their offsets in the text. */
interface Unplaced extends Omit<Guard, 'loops'> {
  loops: { start: number; cost: number }[];
}

function makeGuard(module: Module, { entry, bindings }: EntryPoint): Unplaced {
  const { source } = module;
  const root = entryNamed(module, entry);
  const costs = new LoopCosts(module);
  const functions = [...reachableFrom(module, root)].filter((declaration) => declaration.kind === 'fn');
  const found: Found[] = [];
  for (const fn of functions) {
    walk(fn.body, (loop) => {
      if (isLoop(loop) && hasBudget(module, loop) && costs.needsGuard(loop)) found.push({ fn, loop });
    });
  }
  if (!found.length) return { text: source.text, bindings: [], loops: [] };

  const taken = new Set(bindings.map(({ binding }) => binding));
  let free = 0;
  while (taken.has(free) || taken.has(free + 1)) free++;
  const declarations = `
@group(0) @binding(${free}) var<uniform> ${GUARD_BUDGET}: array<vec4u, ${found.length}>;
@group(0) @binding(${free + 1}) var<storage, read_write> ${GUARD_REPORT}: array<atomic<u32>>;`;

  const repeated = calledInLoops(module, functions);
  const lasting = found.filter(({ fn, loop }) => repeated.has(fn) && !hasCollective(module, loop));
  let text = guardedText(module, found, lasting, declarations);
  if (lasting.length && hasCollective(module, root.body)) {
    // Compilers differ in what they ask of subgroup operations.
    const uniform =
      !isEnabled(module, 'subgroups') && !findNonUniformCall(parseModule({ ...source, text }), 'workgroup');
    if (!uniform) text = guardedText(module, found, [], declarations);
  }
  const loops = found.map(({ loop }) => ({ start: loop.start, cost: costs.turn(loop) }));
  return { text, bindings: declaredBindings(parseModule(assemble({ guard: declarations }))), loops };
}

/** An edit leaves most entry points' texts as they were, though it may move their lines. */
const guards = new QuickLRU<string, Unplaced>({ maxSize: 32 });

/**
 * Gives an entry point's loops, but for plainly short ones, a budget of turns. A loop that spends it leaves by `break`,
 * and reports so. No counter is reset, so that the budgets of nested loops add up instead of multiplying. For a function
 * that is called in a loop this takes a private counter, which it gets unless that makes a barrier non-uniform.
 */
export function guardLoops(module: Module, kernel: EntryPoint): Guard {
  const key = `${kernel.entry} ${module.source.text}`;
  if (!guards.has(key)) guards.set(key, makeGuard(module, kernel));
  const guard = guards.get(key)!;
  const loops = guard.loops.map(({ start, cost }) => {
    const { file, line } = placeOfOffset(module.source, start);
    return { place: { file, line }, cost };
  });
  return { ...guard, loops };
}
