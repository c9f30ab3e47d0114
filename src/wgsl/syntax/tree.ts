import type { AbstractElem, DeclIdent, FunctionCallExpression, RefIdent } from 'wesl/core';

/** Fields that lead out of a node, or to a part that another field leads to as well. */
const LINKS = new Set([
  'ident',
  'srcModule',
  'typeScope',
  'continuing',
  'commentsBefore',
  'commentsAfter',
  'innerComments',
]);

function collectChildren(part: object, children: AbstractElem[]): AbstractElem[] {
  const fields = part as Record<string, unknown>;
  for (const key in fields) {
    const child = fields[key];
    if (typeof child !== 'object' || child === null || LINKS.has(key)) continue;
    if (key === 'name' && fields.kind === 'type') continue;
    if ('kind' in child && 'start' in child) children.push(child as AbstractElem);
    else collectChildren(child, children);
  }
  return children;
}

/** The nodes that lie directly inside this one. Finding them is most of the cost of a walk, so the node keeps them. */
export function childrenOf(node: AbstractElem & { children?: AbstractElem[] }): AbstractElem[] {
  return (node.children ??= collectChildren(node, []));
}

/** Calls `visit` on a node and on everything inside it. */
export function walk(node: AbstractElem, visit: (node: AbstractElem) => void): void {
  visit(node);
  for (const child of childrenOf(node)) walk(child, visit);
}

/** Whether a node, or anything inside it, passes a test. */
export function someNode(node: AbstractElem, test: (node: AbstractElem) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => someNode(child, test));
}

/** The name that a node refers to. */
export function nameUsedBy(node: AbstractElem | undefined): RefIdent | undefined {
  return node?.kind === 'ref' ? node.ident : node?.kind === 'type' ? node.name : undefined;
}

/** The address space of a module's variable, or of nothing else. */
export function spaceOf(declaration: AbstractElem | undefined): string | undefined {
  return declaration?.kind === 'gvar' ? declaration.template?.[0]?.name : undefined;
}

export function isTypeDeclaration(declaration: AbstractElem | undefined): boolean {
  return declaration?.kind === 'struct' || declaration?.kind === 'alias';
}

/** Where a declaration stands in the text, its attributes included. */
export function extentOf(declaration: AbstractElem): { start: number; end: number } {
  const attributes = 'attributes' in declaration ? declaration.attributes : undefined;
  const { start, end } = declaration as { start: number; end: number };
  return { start: attributes?.[0]?.start ?? start, end };
}

export function calleeOf({ function: callee }: FunctionCallExpression): RefIdent {
  return callee.kind === 'type' ? callee.name : callee.ident;
}

export type LoopStatement = AbstractElem & { kind: 'for' | 'while' | 'loop' };

export function isLoop(node: AbstractElem): node is LoopStatement {
  return node.kind === 'for' || node.kind === 'while' || node.kind === 'loop';
}

/** The name that a declaration at the top of a module declares. */
export function declaredBy(declaration: AbstractElem): DeclIdent | undefined {
  switch (declaration.kind) {
    case 'fn':
    case 'struct':
    case 'alias':
      return declaration.name.ident;
    case 'gvar':
    case 'const':
    case 'override':
      return declaration.name.decl.ident;
    default:
      return undefined;
  }
}
