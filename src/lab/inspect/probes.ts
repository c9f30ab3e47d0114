import { PROBE } from '../../agpu/observer';
import type { Probe } from '../../agpu/trace';
import { validateWithoutGpu } from '../../agpu/validate';
import { parseModule } from '../../wgsl/module';
import { assemble, placeOfOffset } from '../../wgsl/source';
import { walk } from '../../wgsl/syntax/tree';
import { type Tab, sourceOf } from '../experiment/plan';

/** For each line of a tab on which a statement starts, the place in the line of the first that does. */
function statementColumns({ file, text }: Tab): Map<number, number> {
  const source = assemble({ [file]: text });
  const columns = new Map<number, number>();
  for (const declaration of parseModule(source).declarations) {
    walk(declaration, (node) => {
      for (const { start } of node.kind === 'block' ? node.body : []) {
        const { line, column = 1 } = placeOfOffset(source, start);
        columns.set(line, Math.min(column - 1, columns.get(line) ?? Infinity));
      }
    });
  }
  return columns;
}

function faultOf(tabs: Tab[], { file, alone }: Tab): string | undefined {
  return validateWithoutGpu(sourceOf(tabs, alone ? file : undefined))[0]?.message;
}

/**
 * Puts each probe before the statement that starts on its line, and leaves every line where it is.
 * One that cannot stand there is left out, and `faults` says why, by its index.
 */
export function withProbes(plain: Tab[], probes: Probe[]): { tabs: Tab[]; faults: Record<number, string> } {
  let tabs = plain;
  const faults: Record<number, string> = {};
  probes.forEach(({ place, kind, expression }, index) => {
    const tab = tabs.find(({ file }) => file === place.file);
    // A fault of the kernel's own is for the run to name.
    if (tab && faultOf(tabs, tab)) return;
    const column = tab && statementColumns(tab).get(place.line);
    if (!tab || column === undefined) {
      faults[index] = `No statement starts on line ${place.line} of ${place.file}.`;
      return;
    }
    const lines = tab.text.split(/\r\n|[\r\n]/);
    const probe = `let ${PROBE}${index}${kind === 'assert' ? ': bool' : ''} = (${expression.replace(/\s+/g, ' ')}); `;
    lines[place.line - 1] = lines[place.line - 1].slice(0, column) + probe + lines[place.line - 1].slice(column);
    const probed = tabs.with(tabs.indexOf(tab), { ...tab, text: lines.join('\n') });
    const fault = faultOf(probed, tab);
    if (fault) faults[index] = `At line ${place.line}: ${fault}`;
    else tabs = probed;
  });
  return { tabs, faults };
}
