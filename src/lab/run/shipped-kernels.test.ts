import { expect, test } from 'vitest';
import { REGISTRY, loadWorkload } from '../../workloads/registry';
import { fromPreset } from '../experiment/experiment';
import { makePlan } from '../experiment/plan';
import { Control } from '../host/control';
import { inspect } from '../inspect/inspection';
import { modelInfo, shrink } from '../inspect/model-session';

const steps = [];
for (const entry of REGISTRY) {
  const { presets, variants } = await loadWorkload(entry);
  const experiment = await fromPreset(entry.id, presets[0], { slow: true });
  const { problem } = await makePlan(experiment, modelInfo());
  for (const { id, unavailable } of variants)
    if (!unavailable?.(modelInfo(), problem)) steps.push([entry.id, id, { ...experiment, variant: id }]);
}

test.each(steps)(
  '%s, %s: an edit that changes nothing brings no hazard in any order, and no false warning',
  async (_, id, experiment) => {
    const plan = await makePlan(experiment, modelInfo());
    const [{ file, text }] = plan.tabs;
    const edited = await makePlan({ ...experiment, kernels: { [file]: `${text}// Edited.\n` } }, modelInfo());
    const { hazards, warnings, error, check } = await inspect(shrink(edited), new Control(), {});
    expect([error, hazards, check.kind === 'failed']).toEqual([undefined, [], false]);
    expect(warnings.filter(({ kind }) => kind !== 'order-varies')).toEqual([]);
  },
);
