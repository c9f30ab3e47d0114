import type { AbstractElem, FnElem } from 'wesl/core';
import { RETURN, behaviorOf } from './behavior';
import { builtinCalled, walkThroughCalls } from './flow';
import { LoopCosts } from './loop-cost';
import { hasBudget } from './loops';
import { type Module, isEnabled, parseModule } from './module';
import { type Binding, type EntryPoint, declaredBindings, entryNamed, reachableFrom } from './reflect';
import { type Edit, type Place, assemble, blankComments, placeOfOffset, rewrite } from './source';
import { isLoop, walk } from './tree';
import { findNonUniformCall } from './uniformity';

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
function guardedText(module: Module, found: Found[], lasting: Set<AbstractElem>, declarations: string): string {
  const { source } = module;
  const code = blankComments(source.text);
  const edits: Edit[] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  const inside = (block: { start: number }): number => code.indexOf('{', block.start) + 1;
  found.forEach(({ fn, loop }, index) => {
    const [turns, budget] = [`lockstep_turns_${index}`, `${GUARD_BUDGET}[${index}]`];
    if (lasting.has(loop)) declarations += ` var<private> ${turns}: u32;`;
    else insert(inside(fn.body), `var ${turns} = 0u;`);
    const report = `atomicStore(&${GUARD_REPORT}[${budget}.y], 1u);`;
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

/** The loops in functions that other loops call. */
function calledInLoops(module: Module, entry: FnElem, found: Found[]): Set<AbstractElem> {
  const called = new Set<AbstractElem>();
  walkThroughCalls(module, entry.body, (outer) => {
    if (!isLoop(outer)) return;
    walkThroughCalls(module, outer, (inner) => {
      if (isLoop(inner) && (inner.start < outer.start || inner.start >= outer.end)) called.add(inner);
    });
  });
  return new Set(found.map(({ loop }) => loop).filter((loop) => called.has(loop)));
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

/**
 * Gives an entry point's loops, but for plainly short ones, a budget of turns. A loop that spends it leaves by `break`,
 * and reports so. No counter is reset, so that the budgets of nested loops add up instead of multiplying. For a function
 * that is called in a loop this takes a private counter, which it gets unless that makes a barrier non-uniform.
 */
export function guardLoops(module: Module, { entry, bindings }: EntryPoint): Guard {
  const { source } = module;
  const root = entryNamed(module, entry);
  const costs = new LoopCosts(module);
  const found: Found[] = [];
  for (const fn of reachableFrom(module, root)) {
    if (fn.kind !== 'fn') continue;
    walk(
      fn.body,
      (loop) => isLoop(loop) && hasBudget(module, loop) && costs.needsGuard(loop) && found.push({ fn, loop }),
    );
  }
  if (!found.length) return { text: source.text, bindings: [], loops: [] };

  const taken = new Set(bindings.map(({ binding }) => binding));
  let free = 0;
  while (taken.has(free) || taken.has(free + 1)) free++;
  const declarations = `
@group(0) @binding(${free}) var<uniform> ${GUARD_BUDGET}: array<vec4u, ${found.length}>;
@group(0) @binding(${free + 1}) var<storage, read_write> ${GUARD_REPORT}: array<atomic<u32>>;`;

  const lasting = new Set([...calledInLoops(module, root, found)].filter((loop) => !hasCollective(module, loop)));
  let text = guardedText(module, found, lasting, declarations);
  if (lasting.size && hasCollective(module, root.body)) {
    // Compilers differ in what they ask of subgroup operations.
    const uniform =
      !isEnabled(module, 'subgroups') && !findNonUniformCall(parseModule({ ...source, text }), 'workgroup');
    if (!uniform) text = guardedText(module, found, new Set(), declarations);
  }
  const loops = found.map(({ loop }) => {
    const { file, line } = placeOfOffset(source, loop.start);
    return { place: { file, line }, cost: costs.turn(loop) };
  });
  return { text, bindings: declaredBindings(parseModule(assemble({ guard: declarations }))), loops };
}
