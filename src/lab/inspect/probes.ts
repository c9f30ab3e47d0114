import { validateWithoutGpu } from '../../agpu/validate';
import { type Probe, probeEdit } from '../../wgsl/edits/probes';
import { parseModule } from '../../wgsl/module';
import { nameLine, namePlace, rewrite } from '../../wgsl/source';
import { type Tab, sourceOf } from '../experiment/plan';

/** Sorts probes, by their indices, into those that can stand on their lines and the reasons why the others cannot. */
export function checkProbes(
  tabs: Tab[],
  probes: Probe[],
): { valid: Map<number, Probe>; faults: Record<number, string> } {
  const valid = new Map<number, Probe>();
  const faults: Record<number, string> = {};
  probes.forEach((probe, index) => {
    const { place } = probe;
    const source = sourceOf(tabs, tabs.find(({ file, alone }) => alone && file === place.file)?.file);
    // A fault of the kernel's own is for the run to name.
    if (validateWithoutGpu(source).length) return;
    const edit = probeEdit(parseModule(source), probe, index);
    const fault = edit && validateWithoutGpu(rewrite(source, [edit]))[0];
    if (!edit) faults[index] = `No statement starts on ${namePlace(place)}.`;
    else if (fault) faults[index] = `At ${nameLine(place)}: ${fault.message}`;
    else valid.set(index, probe);
  });
  return { valid, faults };
}
