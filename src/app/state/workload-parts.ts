import type { MDXProps } from 'mdx/types';
import { type ComponentType, lazy } from 'react';
import type { FormProps, ViewProps } from '../../ui/view';
import { REGISTRY } from '../../workloads/registry';

/** By workload id: the component in the file of that name in its folder, loaded when it is first shown. */
function byWorkload<Props>(
  files: Record<string, () => Promise<{ default: ComponentType<Props> }>>,
  name: string,
): Record<string, ComponentType<Props> | undefined> {
  const entries = REGISTRY.map(({ id, folder }) => [id, files[`../../workloads/${folder}/${name}`]] as const);
  return Object.fromEntries(entries.map(([id, load]) => [id, load && lazy(load)]));
}

export const VIEWS = byWorkload(
  import.meta.glob<{ default: ComponentType<ViewProps> }>('../../workloads/**/view.tsx'),
  'view.tsx',
);
export const FORMS = byWorkload(
  import.meta.glob<{ default: ComponentType<FormProps> }>('../../workloads/**/form.tsx'),
  'form.tsx',
);
/** The course's own lessons, by unit. */
export const UNIT_LESSONS: Record<string, ComponentType<MDXProps> | undefined> = Object.fromEntries(
  Object.entries(import.meta.glob<{ default: ComponentType<MDXProps> }>('../../course/lessons/*.mdx')).map(
    ([path, load]) => [/([^/]+)\.mdx$/.exec(path)![1], lazy(load)],
  ),
);
export const LESSONS = byWorkload(
  import.meta.glob<{ default: ComponentType<MDXProps> }>('../../workloads/**/lesson.mdx'),
  'lesson.mdx',
);
