import type { Knob } from '../../workloads/workload';
import { shownFields } from './shown-fields';
import type { WorkbenchState } from './workbench';

/** All that a sweep can vary: the numeric parameters, and what the problem offers. Knobs for tuning come first. */
export function knobsOf({
  outline,
  resolved,
  experiment,
}: Pick<WorkbenchState, 'outline' | 'resolved' | 'experiment'>): Knob[] {
  const numeric = shownFields(outline.fields, experiment)
    .filter(([, { type, enum: choices }]) => (type === 'number' || type === 'integer') && !choices)
    .map(([param, { title = param, type, minimum: min, maximum: max }]): Knob => {
      const value = Number(resolved?.decided?.[param] ?? resolved?.params[param] ?? Math.min(max ?? 1024, 1024));
      return { param, title, value, isInteger: type === 'integer', min, max };
    });
  const { knobs = [] } = resolved ?? {};
  return [
    ...knobs.filter(({ tunes }) => tunes),
    ...numeric.slice(0, 1),
    ...knobs.filter(({ tunes }) => !tunes),
    ...numeric.slice(1),
  ];
}
