import { isShortLoop } from './counted-loop';
import { type Module, parseModule } from './module';
import { walk } from './tree';
import { type Binding, type EntryPoint, declaredBindings, entryNamed, reachableFrom } from './reflect';
import { type Edit, type Place, assemble, placeOfOffset, rewrite } from './source';

/** A uniform: the turns that a loop may take, and the number by which the kernel's first loop reports. */
export const GUARD_BUDGET = 'lockstep_loop_budget';
export const GUARD_REPORT = 'lockstep_endless_loop';

export interface Guard {
  text: string;
  /** The bindings that the guard adds. */
  bindings: Binding[];
  /** The guarded loops, in the order of their numbers. */
  loops: Place[];
}

/**
 * Gives an entry point's loops, but for plainly short ones, a budget of iterations. A loop that spends it leaves by
 * `break` and reports its number. Each counter is a variable of the loop's function, which passes the uniformity
 * analysis, and is never reset, so that the budgets of nested loops add up instead of multiplying.
 */
export function guardLoops(module: Module, { entry, bindings }: EntryPoint): Guard {
  const { source } = module;
  const edits: Edit[] = [];
  const loops: Place[] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  const inside = (block: { start: number }): number => source.text.indexOf('{', block.start) + 1;
  const root = entryNamed(module, entry);
  for (const declaration of reachableFrom(module, root)) {
    if (declaration.kind !== 'fn') continue;
    const before = loops.length;
    walk(declaration.body, (node) => {
      if (node.kind !== 'for' && node.kind !== 'while' && node.kind !== 'loop') return;
      // Such a loop is often unrolled, and a guard in each copy slows both the compiler and the kernel.
      if (isShortLoop(module, node)) return;
      const turns = `lockstep_turns_${loops.length}`;
      const report = `atomicMax(&${GUARD_REPORT}, ${GUARD_BUDGET}.y + ${loops.length}u);`;
      insert(inside(declaration.body), `var ${turns} = 0u;`);
      insert(inside(node.body), `if (${turns} >= ${GUARD_BUDGET}.x) { ${report} break; } ${turns}++;`);
      const { file, line } = placeOfOffset(source, node.start);
      loops.push({ file, line });
    });
    // A function that only ever left its loop by `return` now has a way out at its end too.
    if (declaration.returnType && loops.length > before && declaration.body.body.at(-1)?.kind !== 'return') {
      const type = source.text.slice(declaration.returnType.start, declaration.returnType.end).replace(/\s+/g, ' ');
      insert(declaration.body.end - 1, `return ${type}();`);
    }
  }
  if (!loops.length) return { text: source.text, bindings: [], loops };
  const taken = new Set(bindings.map(({ binding }) => binding));
  let free = 0;
  while (taken.has(free) || taken.has(free + 1)) free++;
  const declarations = `
@group(0) @binding(${free}) var<uniform> ${GUARD_BUDGET}: vec2u;
@group(0) @binding(${free + 1}) var<storage, read_write> ${GUARD_REPORT}: atomic<u32>;`;
  const added = declaredBindings(parseModule(assemble({ guard: declarations })));
  return { text: rewrite(source, edits).text + declarations, bindings: added, loops };
}
