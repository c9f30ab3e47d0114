import { type AbstractElem, type DeclIdent, type LinkBindings, type RefIdent } from 'wesl/core';
import { declaredBy, eachChild } from './tree';

/**
 * Binds the names in functions by WGSL's rules, and gives the declarations that repeat a name in their scope.
 * A local name begins after its declaration, and a parameter's at the body. wesl 0.7 lets both begin at once, and so
 * takes the second `n` of `let n = i32(n);` for the first.
 */
export function bindLocalNames(declarations: AbstractElem[], { refersTo }: LinkBindings): DeclIdent[] {
  const repeated: DeclIdent[] = [];
  const scopes = [new Map<string, DeclIdent>()];
  const declare = (ident: DeclIdent): void => {
    if (scopes.at(-1)!.has(ident.originalName)) repeated.push(ident);
    scopes.at(-1)!.set(ident.originalName, ident);
  };
  const bind = (name: RefIdent): void => {
    const { originalName } = name;
    refersTo.set(name, scopes.findLast((scope) => scope.has(originalName))?.get(originalName) ?? 'std');
  };
  const inScope = (work: () => void): void => {
    scopes.push(new Map());
    work();
    scopes.pop();
  };
  const visit = (node: AbstractElem): void => {
    if (node.kind === 'ref') bind(node.ident);
    if (node.kind === 'type') bind(node.name);
    if (node.kind === 'block') inScope(() => node.body.forEach(visit));
    else if (node.kind === 'for') {
      inScope(() => [node.init, node.condition, node.update, node.body].forEach((part) => part && visit(part)));
    } else eachChild(node, visit);
    if (node.kind === 'let' || node.kind === 'var' || node.kind === 'const') declare(node.name.decl.ident);
  };

  for (const ident of declarations.map(declaredBy)) if (ident) declare(ident);
  for (const fn of declarations) {
    if (fn.kind !== 'fn') continue;
    eachChild(fn, (part) => part !== fn.body && visit(part));
    inScope(() => {
      for (const { name } of fn.params) declare(name.decl.ident);
      fn.body.body.forEach(visit);
    });
  }
  return repeated;
}
