import {
  type AbstractElem,
  type ExpressionElem,
  type FnElem,
  type FunctionCallExpression,
  typeOfDecl,
} from 'wesl/core';
import { type Module, declarationOf, declarationUsedBy } from '../module';
import { calleeOf, childrenOf, walk } from '../syntax/tree';

// Which values may depend on which. The answer is cautious: it takes no account of the order of statements, of who
// calls a function, or of which part of a variable is meant.

/** A variable, a `let`, a parameter, a function (for its result), or a call of an atomic function (for what it found). */
export type Holder = AbstractElem;

const WRITES_FIRST_ARGUMENT = /^(atomic[A-Z]|textureStore$)/;

export function calledFunction(module: Module, node: AbstractElem): FnElem | undefined {
  const target = node.kind === 'call-expression' ? declarationOf(module, calleeOf(node))?.declElem : undefined;
  return target?.kind === 'fn' ? target : undefined;
}

/** The name of the built-in function or type that a node calls, or else ''. */
export function builtinCalled(module: Module, node: AbstractElem): string {
  return node.kind === 'call-expression' && !declarationOf(module, calleeOf(node)) ? calleeOf(node).originalName : '';
}

export function isAtomicCall(module: Module, node: AbstractElem): node is FunctionCallExpression {
  return /^atomic[A-Z]/.test(builtinCalled(module, node));
}

/** Everything inside a node, and inside the functions that it calls, each function once. */
export function nodesThroughCalls(module: Module, root: AbstractElem): AbstractElem[] {
  const nodes: AbstractElem[] = [];
  const parts = new Set([root]);
  for (const part of parts) {
    walk(part, (node) => {
      nodes.push(node);
      const fn = calledFunction(module, node);
      if (fn) parts.add(fn.body);
    });
  }
  return nodes;
}

/** The declaration of `a` in `a[i].x` or `&(*a).y`. */
export function rootOf(module: Module, node: ExpressionElem): Holder | undefined {
  if (node.kind === 'ref') return declarationUsedBy(module, node);
  if (node.kind === 'parenthesized-expression' || node.kind === 'unary-expression')
    return rootOf(module, node.expression);
  return node.kind === 'component-expression' || node.kind === 'component-member-expression'
    ? rootOf(module, node.base)
    : undefined;
}

/** The expression by which a node chooses what runs next, if it does. */
export function conditionOf(node: AbstractElem): ExpressionElem | undefined {
  if (node.kind === 'switch') return node.selector;
  if (node.kind === 'continuing') return node.breakIf;
  const tests = node.kind === 'if' || node.kind === 'for' || node.kind === 'while' || node.kind === 'break';
  return tests ? node.condition : undefined;
}

/** The flow of values through an entry point and the functions that it calls. */
export class Flow {
  /** For each holder, the expressions that are put into it, and the conditions under which they are. */
  private readonly values = new Map<Holder, AbstractElem[]>();
  private readonly conditions = new Map<Holder, AbstractElem[]>();
  /** For each variable, the pointers that may lead to it. */
  private readonly pointers = new Map<Holder, Holder[]>();

  constructor(
    private readonly module: Module,
    entry: FnElem,
  ) {
    const functions = new Set([entry]);
    for (const fn of functions) {
      const visit = (node: AbstractElem, conditions: ExpressionElem[]): void => {
        const put = (holder: Holder | undefined, ...values: AbstractElem[]): void => {
          append(this.values, holder, values);
          append(this.conditions, holder, conditions);
        };
        const callee = calledFunction(module, node);
        if (callee && node.kind === 'call-expression') {
          functions.add(callee);
          callee.params.forEach((param, index) => this.initialize(param, node.arguments[index]));
        }
        if (node.kind === 'let' || node.kind === 'var') this.initialize(node, node.init);
        if (node.kind === 'assign' && node.lhs.kind !== 'phony') put(rootOf(module, node.lhs), node.lhs, node.rhs);
        if (node.kind === 'increment' || node.kind === 'decrement') put(rootOf(module, node.target), node.target);
        if (node.kind === 'return' && node.value) put(fn, node.value);
        if (
          node.kind === 'call-expression' &&
          WRITES_FIRST_ARGUMENT.test(builtinCalled(module, node)) &&
          node.arguments.length
        )
          put(rootOf(module, node.arguments[0]), ...node.arguments);
        const inner = node.kind === 'if' || node.kind === 'switch' ? [...conditions, conditionOf(node)!] : conditions;
        for (const child of childrenOf(node)) visit(child, inner);
      };
      visit(fn.body, []);
    }
  }

  private initialize(holder: Holder & { kind: 'let' | 'var' | 'param' }, value: ExpressionElem | undefined): void {
    if (!value) return;
    append(this.values, holder, [value]);
    const { kind } = typeOfDecl(holder.name.decl.ident, this.module.types);
    if (kind === 'ptr' || kind === 'texture') append(this.pointers, rootOf(this.module, value), [holder]);
  }

  /**
   * The holders that these expressions depend on. With `conditions`, a value also depends on the `if` that it is
   * assigned under. With `atomics`, the search goes on behind an atomic call, into its variable and its arguments.
   */
  sources(expressions: AbstractElem[], follow: { conditions?: boolean; atomics?: boolean } = {}): Set<Holder> {
    const { module } = this;
    const holders = new Set<Holder>();
    const read = (node: AbstractElem): void => {
      const holder = node.kind === 'ref' ? declarationUsedBy(module, node) : calledFunction(module, node);
      if (holder) return void holders.add(holder);
      if (isAtomicCall(module, node)) {
        holders.add(node);
        if (!follow.atomics) return;
      }
      if (builtinCalled(module, node) !== 'arrayLength') childrenOf(node).forEach(read);
    };
    expressions.forEach(read);
    for (const holder of holders) {
      this.values.get(holder)?.forEach(read);
      this.pointers.get(holder)?.forEach((pointer) => holders.add(pointer));
      if (follow.conditions) this.conditions.get(holder)?.forEach(read);
    }
    return holders;
  }
}

function append<T>(lists: Map<Holder, T[]>, key: Holder | undefined, items: T[]): void {
  if (!key) return;
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key)!.push(...items);
}
