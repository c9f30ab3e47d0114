// Makes small faults in a kernel's text, one at a time.
import { type AbstractElem, type FnElem, parseSrcModule } from 'wesl/core';
import { walk } from '../src/wgsl/syntax/tree';

export const KINDS = ['operator', 'bound', 'barrier', 'statement', 'late'] as const;

export interface Mutant {
  kind: (typeof KINDS)[number];
  line: number;
  /** The change in words. */
  change: string;
  text: string;
}

interface TextChange {
  start: number;
  end: number;
  text: string;
}

type Mutation = Pick<Mutant, 'kind' | 'change'> & { edits: TextChange[] };

// prettier-ignore
const OPERATORS: Record<string, string> = {
  '+': '-', '-': '+', '*': '+', '/': '*', '%': '/', '&': '|', '|': '^', '^': '|', '<<': '>>', '>>': '<<',
  '&&': '||', '||': '&&', '==': '!=', '!=': '==',
  '+=': '=', '-=': '+=', '*=': '+=', '/=': '%=', '&=': '|=', '|=': '^=', '^=': '|=',
  min: 'max', max: 'min', atomicAdd: 'atomicMax', atomicMax: 'atomicAdd', atomicOr: 'atomicXor',
};
const BOUNDS: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const STATEMENTS = ['assign', 'increment', 'decrement', 'call', 'break', 'continue'];

/** Conditions on a workgroup's number, `index`, and on how many the dispatch has, `count`. */
const LATE_WORKGROUPS = {
  'from the ninth workgroup on': 'index >= 8u',
  'in one workgroup of a large dispatch, two thirds along': 'count >= 9u && index == 2u * count / 3u',
};

function swaps(node: AbstractElem, text: string): Mutation[] {
  const swap = (kind: Mutant['kind'], [start, end]: readonly number[], table: Record<string, string>): Mutation[] => {
    const old = text.slice(start, end);
    return Object.hasOwn(table, old)
      ? [{ kind, change: `${old} to ${table[old]}`, edits: [{ start, end, text: table[old] }] }]
      : [];
  };
  if (node.kind === 'binary-expression')
    return [...swap('operator', node.operator.span, OPERATORS), ...swap('bound', node.operator.span, BOUNDS)];
  if (node.kind === 'assign') return swap('operator', node.op.span, OPERATORS);
  if (node.kind === 'call-expression') return swap('operator', [node.function.start, node.function.end], OPERATORS);
  const [, digits, suffix] = (node.kind === 'literal' && /^(\d+)([ui]?)$/.exec(node.value)) || [];
  if (!digits || node.kind !== 'literal') return [];
  const other = Number(digits) + (Number(digits) > 1 ? -1 : 1);
  return swap('bound', [node.start, node.end], { [node.value]: `${other}${suffix}` });
}

/** The statements that stand in a block, and can be left out without leaving a name undeclared. */
function statementsOf(body: AbstractElem): TextChange[] {
  const changes: TextChange[] = [];
  walk(body, (node) => {
    if (node.kind !== 'block') return;
    for (const each of node.body) {
      const isBareReturn = each.kind === 'return' && !each.value;
      if (isBareReturn || STATEMENTS.includes(each.kind)) changes.push({ start: each.start, end: each.end, text: '' });
    }
  });
  return changes;
}

function isBarrier(statement: string): boolean {
  return /^\w+Barrier\(/.test(statement);
}

/** Edits that make an entry point begin by setting `is_late`, followed by `then`. */
function markLate(entry: FnElem, text: string, condition: string, then = ''): TextChange[] {
  const opening = text.indexOf('(', entry.name.end) + 1;
  const head = text.slice(opening, entry.body.start);
  const added: string[] = [];
  const [group, groups] = ['workgroup_id', 'num_workgroups'].map((builtin) => {
    const declared = new RegExp(`@builtin\\(${builtin}\\)\\s*(\\w+)`).exec(head)?.[1];
    if (!declared) added.push(`@builtin(${builtin}) late_${builtin}: vec3u, `);
    return declared ?? `late_${builtin}`;
  });
  const late = condition
    .replaceAll('index', `(${group}.x + ${groups}.x * ${group}.y)`)
    .replaceAll('count', `(${groups}.x * ${groups}.y)`);
  const inside = text.indexOf('{', entry.body.start) + 1;
  return [
    { start: opening, end: opening, text: added.join('') },
    { start: inside, end: inside, text: ` let is_late = ${late}; ${then}` },
  ];
}

/** Faults that the first workgroups do not have, so that neither a small problem nor a sample at the start shows them. */
function lateFaults(entry: FnElem, text: string): Mutation[] {
  const assignments = statementsOf(entry.body).filter(
    ({ start, end }) => !/^(\w+Barrier\(|return|break|continue)/.test(text.slice(start, end)),
  );
  return Object.entries(LATE_WORKGROUPS).flatMap(([where, condition]): Mutation[] => [
    {
      kind: 'late',
      change: `does nothing ${where}`,
      edits: markLate(entry, text, condition, 'if (is_late) { return; }'),
    },
    ...assignments.map(({ start, end }): Mutation => {
      const skipped = { start, end, text: `if (!is_late) { ${text.slice(start, end)} }` };
      return { kind: 'late', change: `skipped ${where}`, edits: [skipped, ...markLate(entry, text, condition)] };
    }),
  ]);
}

function mutationsOf(declaration: FnElem, text: string): Mutation[] {
  const changes: Mutation[] = [];
  walk(declaration.body, (node) => changes.push(...swaps(node, text)));
  for (const edit of statementsOf(declaration.body)) {
    const kind = isBarrier(text.slice(edit.start, edit.end)) ? 'barrier' : 'statement';
    changes.push({ kind, change: 'dropped', edits: [edit] });
  }
  const isEntry = declaration.attributes?.some(({ start, end }) => text.slice(start, end) === '@compute');
  return isEntry ? [...changes, ...lateFaults(declaration, text)] : changes;
}

/** Every mutant of a tab, but for the `spared` functions. Some do not compile, and some change nothing that matters. */
export function mutantsOf(text: string, spared: string[] = []): Mutant[] {
  const { moduleElem } = parseSrcModule({ modulePath: 'package::main', debugFilePath: 'main.wgsl', src: text });
  const mutations = moduleElem.decls.flatMap((each) =>
    each.kind === 'fn' && !spared.includes(each.name.ident.originalName) ? mutationsOf(each, text) : [],
  );
  return mutations.map(({ kind, change, edits }) => ({
    kind,
    change,
    line: text.slice(0, edits[0].start).split('\n').length,
    text: edits
      .toSorted((a, b) => b.start - a.start)
      .reduce((whole, edit) => whole.slice(0, edit.start) + edit.text + whole.slice(edit.end), text),
  }));
}
