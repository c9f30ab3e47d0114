import { type Module, parseModule } from '../module';
import { type Edit, type Place, placeOfOffset, rewrite } from '../source';
import { walk } from '../syntax/tree';

/** An expression that is evaluated before the statement that starts on a line. */
export interface Probe {
  place: Place;
  kind: 'log' | 'assert';
  expression: string;
}

/**
 * The edit that evaluates a probe before the first statement on its line, if the module has one there.
 * The model knows it by the mark in the source map. Its name is in a block of its own, and so clashes with none.
 */
export function probeEdit(module: Module, { place, kind, expression }: Probe, index: number): Edit | undefined {
  const starts: number[] = [];
  for (const declaration of module.declarations) {
    walk(declaration, (node) => {
      for (const { start } of node.kind === 'block' ? node.body : []) {
        const { file, line } = placeOfOffset(module.source, start);
        if (file === place.file && line === place.line) starts.push(start);
      }
    });
  }
  if (!starts.length) return undefined;
  const start = Math.min(...starts);
  const text = `{ let value${kind === 'assert' ? ': bool' : ''} = (${expression.replace(/\s+/g, ' ')}); }`;
  return { start, end: start, text, probe: index };
}

/** `probes` are given by their indices. One whose line is not in this module is left out. */
export function withProbes(module: Module, probes: Map<number, Probe>): Module {
  const edits = [...probes].flatMap(([index, probe]) => probeEdit(module, probe, index) ?? []);
  return edits.length ? parseModule(rewrite(module.source, edits)) : module;
}
