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

/** Calls `visit` on each node that lies directly inside this one. */
export function eachChild(node: object, visit: (child: AbstractElem) => void): void {
  const fields = node as Record<string, unknown>;
  for (const key in fields) {
    const child = fields[key];
    if (typeof child !== 'object' || child === null || LINKS.has(key)) continue;
    if (key === 'name' && fields.kind === 'type') continue;
    if ('kind' in child && 'start' in child) visit(child as AbstractElem);
    else eachChild(child, visit);
  }
}

/** Calls `visit` on a node and on everything inside it. */
export function walk(node: AbstractElem, visit: (node: AbstractElem) => void): void {
  const descend = (inner: AbstractElem): void => {
    visit(inner);
    eachChild(inner, descend);
  };
  descend(node);
}

export function calleeOf({ function: callee }: FunctionCallExpression): RefIdent {
  return callee.kind === 'type' ? callee.name : callee.ident;
}

export function isLoop(node: AbstractElem): node is AbstractElem & { kind: 'for' | 'while' | 'loop' } {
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
