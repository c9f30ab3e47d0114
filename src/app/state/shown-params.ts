import { useMemo } from 'react';
import { useWorkbench } from './workbench';

/** The parameters with their defaults. A workload's own controls must follow the user at once, not after the worker's reply. */
export function useShownParams(): Record<string, unknown> {
  const given = useWorkbench(({ experiment }) => experiment.params);
  const resolved = useWorkbench((state) => state.resolved);
  // A refusal with a picture comes from the workload itself, so the parameters have passed its schema.
  const refused = useWorkbench(({ refusal }) => refusal !== undefined && refusal.picture === undefined);
  const fields = useWorkbench(({ outline }) => outline.fields);
  return useMemo(() => {
    const defaults = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default]));
    return refused && resolved ? resolved.params : { ...defaults, ...given };
  }, [fields, given, refused, resolved]);
}
