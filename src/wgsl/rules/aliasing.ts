import { type AbstractElem, type ExpressionElem, type FnElem, typeOfExpr } from 'wesl/core';
import { builtinCalled, calledFunction, rootOf } from '../analysis/flow';
import type { Module } from '../module';
import { childrenOf } from '../syntax/tree';
import { demand } from './demand';

// WGSL's alias analysis: a function may not reach one variable under two names if it writes through either.

/** For each variable or pointer parameter that a function uses, itself or in its calls, whether it writes to it. */
type Uses = Map<AbstractElem, boolean>;

class AliasCheck {
  private readonly known = new Map<FnElem, Uses>();

  constructor(private readonly module: Module) {}

  private isPointer(node: ExpressionElem): boolean {
    return typeOfExpr(node, this.module.types).kind === 'ptr';
  }

  /** The variable or pointer parameter that an expression lies in, followed through each `let` of a pointer. */
  private originOf(node: ExpressionElem): AbstractElem | undefined {
    const root = rootOf(this.module, node);
    if (root?.kind === 'let') return root.init && this.isPointer(root.init) ? this.originOf(root.init) : undefined;
    return root?.kind === 'gvar' || root?.kind === 'var' || root?.kind === 'param' ? root : undefined;
  }

  usesOf(fn: FnElem): Uses {
    if (this.known.has(fn)) return this.known.get(fn)!;
    const { module } = this;
    const uses: Uses = new Map();
    const record = (origin: AbstractElem | undefined, writes: boolean): void => {
      if (origin) uses.set(origin, writes || uses.get(origin) === true);
    };
    // Naming a place reads only its indices.
    const name = (node: ExpressionElem): void => {
      if (node.kind === 'component-expression') visit(node.access);
      if ('base' in node) name(node.base);
      else if ('expression' in node) name(node.expression);
    };
    const access = (node: ExpressionElem, writes: boolean): void => {
      record(this.originOf(node), writes);
      name(node);
    };
    const visit = (node: AbstractElem): void => {
      if (node.kind === 'assign' && node.lhs.kind !== 'phony') access(node.lhs, true);
      if (node.kind === 'increment' || node.kind === 'decrement') access(node.target, true);
      const place = node as ExpressionElem;
      if (rootOf(module, place)) return this.isPointer(place) ? name(place) : access(place, false);
      if (node.kind === 'call-expression') {
        const [builtin, callee] = [builtinCalled(module, node), calledFunction(module, node)];
        if (/^(atomic[A-Z]|workgroupUniformLoad)/.test(builtin) && node.arguments.length)
          access(node.arguments[0], !builtin.endsWith('Load'));
        if (callee) for (const [origin, writes] of this.checkCall(callee, node.arguments)) record(origin, writes);
      }
      childrenOf(node).forEach(visit);
    };
    visit(fn.body);
    this.known.set(fn, uses);
    return uses;
  }

  /** What a call uses, in the caller's terms. */
  private checkCall(callee: FnElem, args: ExpressionElem[]): Uses {
    const inner = this.usesOf(callee);
    const uses: Uses = new Map([...inner].filter(([origin]) => origin.kind === 'gvar'));
    args.forEach((argument, index) => {
      const origin = this.isPointer(argument) && this.originOf(argument);
      const writes = inner.get(callee.params[index]);
      if (!origin || writes === undefined) return;
      const message = `'${callee.name.ident.originalName}' also reaches this variable under another name, and writes to it`;
      demand(this.module, !uses.has(origin) || !(writes || uses.get(origin)), argument, message);
      uses.set(origin, writes);
    });
    return uses;
  }
}

export function checkAliasing(module: Module): void {
  const check = new AliasCheck(module);
  for (const declaration of module.declarations) if (declaration.kind === 'fn') check.usesOf(declaration);
}
