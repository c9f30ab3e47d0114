import { type Module, walk } from './module';
import { entryFunctions, reachableFrom } from './reflect';
import { type Edit, type Source, rewrite } from './source';

export const GUARD_BUDGET = 'lockstep_loop_budget';
export const GUARD_REPORT = 'lockstep_endless_line';

/**
 * Gives every loop of an entry point a budget of iterations. A loop that spends it leaves by `break` and reports
 * its line of the joined text. Each counter is a variable of the loop's function, which passes the uniformity
 * analysis, and is never reset, so that the budgets of nested loops add up instead of multiplying.
 */
export function guardLoops(module: Module, entry: string, firstFreeBinding: number): Source {
  const { source } = module;
  const edits: Edit[] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  const inside = (block: { start: number }): number => source.text.indexOf('{', block.start) + 1;
  const roots = entryFunctions(module).filter(({ name }) => name.ident.originalName === entry);
  for (const declaration of roots.flatMap((root) => [...reachableFrom(module, root)])) {
    if (declaration.kind !== 'fn') continue;
    const before = edits.length;
    walk(declaration.body, (node) => {
      if (node.kind !== 'for' && node.kind !== 'while' && node.kind !== 'loop') return;
      const turns = `lockstep_turns_${node.start}`;
      const line = source.text.slice(0, node.start).split('\n').length;
      const report = `atomicMax(&${GUARD_REPORT}, ${line}u);`;
      insert(inside(declaration.body), `var ${turns} = 0u;`);
      insert(inside(node.body), `if (${turns} >= ${GUARD_BUDGET}) { ${report} break; } ${turns}++;`);
    });
    // A function that only ever left its loop by `return` now has a way out at its end too.
    if (declaration.returnType && edits.length > before && declaration.body.body.at(-1)?.kind !== 'return') {
      const type = source.text.slice(declaration.returnType.start, declaration.returnType.end).replace(/\s+/g, ' ');
      insert(declaration.body.end - 1, `return ${type}();`);
    }
  }
  const guarded = rewrite(source, edits);
  guarded.text += `
@group(0) @binding(${firstFreeBinding}) var<uniform> ${GUARD_BUDGET}: u32;
@group(0) @binding(${firstFreeBinding + 1}) var<storage, read_write> ${GUARD_REPORT}: atomic<u32>;`;
  return guarded;
}
