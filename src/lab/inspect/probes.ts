import { validateWithoutGpu } from '../../agpu/validate';
import { type Probe, probeEdit } from '../../wgsl/edits/probes';
import { parseModule } from '../../wgsl/module';
import { type Place, type Source, nameLine, namePlace, rewrite } from '../../wgsl/source';
import { type Plan, sourceOf } from '../experiment/plan';

/** The WGSL that a line is part of, or is translated into. */
function moduleWith({ tabs, workload, problem }: Plan, { file, line }: Place): Source | undefined {
  if (!workload.cuda) return sourceOf(tabs, tabs.find((tab) => tab.alone && tab.file === file)?.file);
  return workload.cuda
    .sources(problem)
    .find(({ spans }) => spans.some(({ place }) => place.file === file && place.line === line));
}

/** Sorts probes, by their indices, into those that can stand on their lines and the reasons why the others cannot. */
export function checkProbes(
  plan: Plan,
  probes: Probe[],
): { valid: Map<number, Probe>; faults: Record<number, string> } {
  const valid = new Map<number, Probe>();
  const faults: Record<number, string> = {};
  probes.forEach((probe, index) => {
    const { place } = probe;
    const source = moduleWith(plan, place);
    if (!source) return void (faults[index] = `No kernel has a statement on ${namePlace(place)}.`);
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
