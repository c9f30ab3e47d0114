import { type ExtraTab, type Variant, byFileName } from '../../workload';

const TEMPLATE_KERNELS = byFileName(
  import.meta.glob('./kernels/*.wgsl', { query: '?raw', import: 'default', eager: true }),
);
export const { 'sequential.wgsl': SEQUENTIAL, ...TEMPLATE_TABS } = TEMPLATE_KERNELS;

export const IN_ORDER_TAB = 'in-order.wgsl';

/** The tabs that state a recurrence, and what the template must know of their text. */
export interface Recurrence {
  files: string[];
  /** The text of those, and of the template's tabs that go with them as shipped. */
  texts: Record<string, string>;
  hasInner: boolean;
  readsTable: boolean;
  /** The template's tabs that go with it. */
  tabs: ExtraTab[];
}

export function readRecurrence(files: string[], kernels: Record<string, string>): Recurrence {
  const code = files.map((file) => kernels[file].replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, '')).join('\n');
  const hasInner = /\bfn\s+inner_count\b/.test(code);
  const shared = [
    'table.wgsl',
    ...(hasInner ? [] : ['no-inner.wgsl']),
    'trace.wgsl',
    ...(/\bfn\s+follow\b/.test(code) ? [] : ['follow-best.wgsl']),
  ];
  // The plain order takes the template as shipped, so that no edit of a schedule can reach it.
  const texts = Object.fromEntries([
    ...files.map((file) => [file, kernels[file]]),
    ...shared.map((file) => [file, TEMPLATE_TABS[file]]),
  ]);
  const inOrder = [SEQUENTIAL, ...Object.values(texts)];
  return {
    files,
    texts,
    hasInner,
    readsTable: hasInner || /\b(cell|table|split_candidate)\b/.test(code),
    tabs: [...shared.map((file) => ({ file })), { file: IN_ORDER_TAB, generated: inOrder.join('\n'), alone: true }],
  };
}

/** The tabs of a recurrence under a variant's schedule as shipped. */
export function moduleOf({ files: [file] }: Variant, { texts }: Recurrence): Record<string, string> {
  return { [file]: TEMPLATE_TABS[file], ...texts };
}
