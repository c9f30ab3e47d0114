import QuickLRU from 'quick-lru';
import type { AbstractElem, FnElem } from 'wesl/core';
import { builtinCalled, calledFunction, nodesThroughCalls } from '../analysis/flow';
import { LoopCosts } from '../analysis/loop-cost';
import { hasBudget } from '../analysis/loops';
import { BARRIER, SUBGROUP_OPERATION, findNonUniformCall } from '../analysis/uniformity';
import { type Module, findEnable, parseModule, reachableFrom } from '../module';
import { type Binding, type EntryPoint, declaredBindings, entryNamed } from '../reflect';
import { type Edit, type Place, type Source, assemble, lineOf, placeOfOffset, rewrite } from '../source';
import { RETURN, behaviorOf } from '../syntax/behavior';
import { replaceComments } from '../syntax/comments';
import { type LoopStatement, isLoop, walk } from '../syntax/tree';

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

interface LoopSite {
  fn: FnElem;
  loop: LoopStatement;
}

/** The guarded text. The counters of the `lasting` loops are private, and the others are variables of their functions. */
function guardedSource(module: Module, sites: LoopSite[], lasting: LoopSite[], declarations: string): Source {
  const { source } = module;
  const code = replaceComments(source.text);
  const edits: Edit[] = [];
  const insert = (at: number, text: string): void => void edits.push({ start: at, end: at, text });
  const inside = (block: { start: number }): number => code.indexOf('{', block.start) + 1;
  sites.forEach(({ fn, loop }, index) => {
    const [turns, budget] = [`lockstep_turns_${index}`, `${GUARD_BUDGET}[${index}]`];
    if (lasting.includes(sites[index])) declarations += ` var<private> ${turns}: u32;`;
    else insert(inside(fn.body), `var ${turns} = 0u;`);
    // An outer loop may come here again and again, and all invocations queue for this one word.
    const report = `if (${turns} == ${budget}.x) { atomicStore(&${GUARD_REPORT}[${budget}.y], 1u); ${turns}++; }`;
    insert(inside(loop.body), `if (${turns} >= ${budget}.x) { ${report} break; } ${turns}++;`);
  });
  // A function that only ever left its loop by `return` now has a way out at its end too.
  for (const { returnType, body } of new Set(sites.map(({ fn }) => fn))) {
    if (!returnType || body.body.at(-1)?.kind === 'return') continue;
    if (!sites.some(({ fn, loop }) => fn.body === body && behaviorOf(loop) === RETURN)) continue;
    insert(body.end - 1, `return ${code.slice(returnType.start, returnType.end).replace(/\s+/g, ' ')}();`);
  }
  insert(source.text.length, declarations);
  return rewrite(source, edits);
}

/** The functions that run more than once because a loop calls them, directly or not. */
function calledInLoops(module: Module, loops: LoopSite[]): Set<AbstractElem> {
  const callees = new Set<FnElem | undefined>();
  for (const { loop } of loops) walk(loop, (node) => callees.add(calledFunction(module, node)));
  return reachableFrom(module, ...[...callees].filter((fn) => fn !== undefined));
}

function hasCollective(module: Module, root: AbstractElem): boolean {
  const builtins = nodesThroughCalls(module, root).map((node) => builtinCalled(module, node));
  return builtins.some((name) => BARRIER.test(name) || SUBGROUP_OPERATION.test(name));
}

/** A guard whose loops are known by their offsets in the text. */
interface CachedGuard extends Omit<Guard, 'loops'> {
  loops: { start: number; cost: number }[];
}

function makeGuard(module: Module, { entry, bindings, textures, samplers }: EntryPoint): CachedGuard {
  const { source } = module;
  const root = entryNamed(module, entry);
  const costs = new LoopCosts(module);
  const allLoops: LoopSite[] = [];
  for (const fn of reachableFrom(module, root))
    if (fn.kind === 'fn') walk(fn.body, (loop) => isLoop(loop) && allLoops.push({ fn, loop }));
  const sites = allLoops.filter(({ loop }) => hasBudget(module, loop) && costs.needsGuard(loop));
  if (!sites.length) return { text: source.text, bindings: [], loops: [] };

  const taken = new Set([...bindings, ...textures, ...samplers].map(({ binding }) => binding));
  let free = 0;
  while (taken.has(free) || taken.has(free + 1)) free++;
  const declarations = `
@group(0) @binding(${free}) var<uniform> ${GUARD_BUDGET}: array<vec4u, ${sites.length}>;
@group(0) @binding(${free + 1}) var<storage, read_write> ${GUARD_REPORT}: array<atomic<u32>>;`;

  const repeated = calledInLoops(module, allLoops);
  const lasting = sites.filter(({ fn, loop }) => repeated.has(fn) && !hasCollective(module, loop));
  let guarded = guardedSource(module, sites, lasting, declarations);
  if (lasting.length && hasCollective(module, root.body)) {
    // Compilers differ in what they ask of subgroup operations.
    const uniform = !findEnable(module, 'subgroups') && !findNonUniformCall(parseModule(guarded), 'workgroup');
    if (!uniform) guarded = guardedSource(module, sites, [], declarations);
  }
  const loops = sites.map(({ loop }) => ({ start: loop.start, cost: costs.turn(loop) }));
  return { text: guarded.text, bindings: declaredBindings(parseModule(assemble({ guard: declarations }))), loops };
}

/** An edit leaves most entry points' texts as they were, though it may move their lines. */
const guards = new QuickLRU<string, CachedGuard>({ maxSize: 32 });

/**
 * Gives an entry point's loops, but for plainly short ones, a budget of turns. A loop that spends it leaves by `break`,
 * and reports so. No counter is reset, so that the budgets of nested loops add up instead of multiplying. For a function
 * that is called in a loop this takes a private counter, which it gets unless that makes a barrier non-uniform.
 */
export function guardLoops(module: Module, kernel: EntryPoint): Guard {
  const key = `${kernel.entry} ${module.source.text}`;
  if (!guards.has(key)) guards.set(key, makeGuard(module, kernel));
  const guard = guards.get(key)!;
  const loops = guard.loops.map(({ start, cost }) => ({ place: lineOf(placeOfOffset(module.source, start)), cost }));
  return { ...guard, loops };
}
