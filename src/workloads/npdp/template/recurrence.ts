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
  /** Whether it asks how many points there are. It then cannot share a row with other problems. */
  readsLength: boolean;
  /** What it declares outside its functions. */
  names: string[];
  /** The template's tabs that go with it. */
  tabs: ExtraTab[];
}

function withoutComments(text: string): string {
  return text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, '');
}

/** The names that WGSL text declares outside all braces. */
export function namesIn(text: string): string[] {
  const names: string[] = [];
  let depth = 0;
  const pieces = /[{}]|\b(?:fn|const|override|struct|alias|var\s*<[^>]{0,40}>)\s*(\w+)/g;
  for (const [piece, name] of withoutComments(text).matchAll(pieces)) {
    depth += Number(piece === '{') - Number(piece === '}');
    if (name && !depth) names.push(name);
  }
  return names;
}

export function readRecurrence(files: string[], kernels: Record<string, string>): Recurrence {
  const code = files.map((file) => withoutComments(kernels[file])).join('\n');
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
    names: namesIn(code),
    readsLength: /\bsweep\b/.test(code),
    tabs: [...shared.map((file) => ({ file })), { file: IN_ORDER_TAB, generated: inOrder.join('\n'), alone: true }],
  };
}

/** The tabs of a recurrence under a variant's schedule as shipped. */
export function moduleOf(
  { files }: Pick<Variant, 'files'>,
  { texts }: Recurrence,
  shipped: Record<string, string>,
): Record<string, string> {
  return { ...Object.fromEntries(files.map((file) => [file, shipped[file]])), ...texts };
}
