import type { AbstractElem, DeclIdent, LinkBindings, RefIdent } from 'wesl/core';
import { childrenOf, declaredBy, nameUsedBy } from './tree';

export interface BoundNames {
  /** For each declaration at the top of the module, the others there that it names. */
  uses: Map<AbstractElem, Set<AbstractElem>>;
  /** The declarations that repeat a name in their scope. */
  repeated: DeclIdent[];
}

/**
 * Binds every name by WGSL's rules. A local name begins after its declaration, and a parameter's at the body.
 * wesl 0.7's own binder lets both begin at once, and so takes the second `n` of `let n = i32(n);` for the first.
 */
export function bindNames(declarations: AbstractElem[], { refersTo }: LinkBindings): BoundNames {
  const uses: BoundNames['uses'] = new Map();
  let used = new Set<AbstractElem>();
  const repeated: DeclIdent[] = [];
  const scopes = [new Map<string, DeclIdent>()];
  const declare = (ident: DeclIdent): void => {
    if (scopes.at(-1)!.has(ident.originalName)) repeated.push(ident);
    scopes.at(-1)!.set(ident.originalName, ident);
  };
  const bind = (name: RefIdent): void => {
    const { originalName } = name;
    const scope = scopes.findLast((each) => each.has(originalName));
    const target = scope?.get(originalName);
    refersTo.set(name, target ?? 'std');
    if (scope === scopes[0]) used.add(target!.declElem!);
  };
  const inScope = (work: () => void): void => {
    scopes.push(new Map());
    work();
    scopes.pop();
  };
  const visit = (node: AbstractElem): void => {
    const name = nameUsedBy(node);
    if (name) bind(name);
    if (node.kind === 'block') inScope(() => node.body.forEach(visit));
    else if (node.kind === 'continuing')
      inScope(() => [...node.body.body, node.breakIf].forEach((part) => part && visit(part)));
    else if (node.kind === 'for') {
      inScope(() => [node.init, node.condition, node.update, node.body].forEach((part) => part && visit(part)));
    } else childrenOf(node).forEach(visit);
    if (node.kind === 'let' || node.kind === 'var' || node.kind === 'const') declare(node.name.decl.ident);
  };

  for (const ident of declarations.map(declaredBy)) if (ident) declare(ident);
  for (const declaration of declarations) {
    used = new Set();
    uses.set(declaration, used);
    const fn = declaration.kind === 'fn' ? declaration : undefined;
    for (const part of childrenOf(declaration)) if (part !== fn?.body) visit(part);
    if (!fn) continue;
    inScope(() => {
      for (const { name } of fn.params) declare(name.decl.ident);
      fn.body.body.forEach(visit);
    });
  }
  return { uses, repeated };
}
