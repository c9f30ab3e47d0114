import { DEFAULT_LIMITS, type MachineInfo } from '../gpu/machine';
import { FORMAT_VERSION } from '../lab/experiment/experiment';
import { type Field, fieldsOf } from '../lab/experiment/fields';
import { makePlan, tabsOf } from '../lab/experiment/plan';
import { type RegistryEntry, REGISTRY, loadWorkload } from '../workloads/registry';
import { print } from './output';

const ANY_GPU: MachineInfo = { kind: 'gpu', name: 'any GPU', limits: DEFAULT_LIMITS, subgroups: { min: 4, max: 128 } };

interface Listing extends Pick<RegistryEntry, 'id' | 'title' | 'summary'> {
  variants: { id: string; title: string; kernels: Record<string, string> }[];
  presets: { id: string; title: string }[];
  params: Record<string, Field>;
  /** Every tab that can be edited, also those that only some parameters bring in. */
  kernels: Record<string, string>;
}

async function describe(entry: RegistryEntry): Promise<Listing> {
  const { id, title, summary } = entry;
  const workload = await loadWorkload(entry);
  const plan = await makePlan({ version: FORMAT_VERSION, workload: id }, ANY_GPU);
  const variants = workload.variants.map((variant) => {
    const editable = tabsOf({ ...plan, variant }).filter(({ original }) => original !== undefined);
    return {
      id: variant.id,
      title: variant.title,
      kernels: Object.fromEntries(editable.map(({ file, text }) => [file, text])),
    };
  });
  const presets = workload.presets.map((preset) => ({ id: preset.id, title: preset.title }));
  return { id, title, summary, variants, presets, params: fieldsOf(workload), kernels: workload.kernels };
}

function describeField([name, field]: [string, Field]): string {
  const choices = field.enum ? ` One of ${field.enum.join(', ')}.` : '';
  const usual = field.default === undefined || typeof field.default === 'object' ? '' : ` Default ${field.default}.`;
  return `    ${name.padEnd(14)} ${field.description ?? ''}${choices}${usual}`;
}

export async function listCommand(flags: { json?: boolean }): Promise<void> {
  const listings = await Promise.all(REGISTRY.map(describe));
  if (flags.json) return print(JSON.stringify(listings));
  for (const { id, summary, variants, presets, params } of listings) {
    const ids = (items: { id: string }[]): string => items.map((item) => item.id).join(', ');
    const fields = Object.entries(params).map(describeField).join('\n');
    print(`${id}: ${summary}\n  variants: ${ids(variants)}\n  presets: ${ids(presets)}\n  parameters:\n${fields}\n`);
  }
}
