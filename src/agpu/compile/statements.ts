import {
  type ExpressionElem,
  type FnElem,
  type GlobalVarElem,
  type Statement,
  type SwitchElem,
  type VarElem,
  isIntegerScalar,
  resolveTypeRef,
  sameType,
  typeToString,
  voidType,
} from 'wesl/core';
import { exitsOf, hasBudget } from '../../wgsl/analysis/loops';
import { spanAt } from '../../wgsl/source';
import { type LoopStatement, someNode } from '../../wgsl/syntax/tree';
import { branchOp, jumpOp, landingOp, leaveOp, loopOp } from '../execute/control';
import type { Register } from '../execute/core';
import type { Steering } from '../execute/endless-loops';
import type { Op } from '../execute/lanes';
import { assign } from './assignment';
import type { Builder } from './builder';
import { construct } from './constructors';
import { condition, expression, initializer, valueOf } from './expressions';
import { type Pointer, type VariableRef, declare, load, store } from './references';
import type { CallFrame, Scope, Target } from './scope';
import { type Value, concrete, convert, unify } from './values';

export function variable(
  scope: Scope,
  { name, init }: VarElem | GlobalVarElem,
  space: 'function' | 'private',
): VariableRef {
  const { builder } = scope;
  const type = name.typeRef && resolveTypeRef(name.typeRef, builder.module.types);
  const initial = init
    ? convert(builder, valueOf(scope, init), type)
    : construct(builder, type ?? builder.invalid('a variable needs a type or a value'), []);
  return declare(builder, name.decl.ident.originalName, space, initial);
}

/** Frees the names and registers that `compile` declares. */
function scoped({ builder, frame }: Scope, compile: () => void): void {
  const { top } = builder;
  const { names } = frame;
  frame.names = new Map(names);
  compile();
  frame.names = names;
  builder.release(top);
}

/** Compiles a construct that `break`, `continue` or `return` can leave. */
function landing(scope: Scope, jump: keyof CallFrame['targets'], compile: (target: Target) => void): void {
  const { builder, frame } = scope;
  const { targets } = frame;
  const target = scope.newTarget();
  frame.targets = { ...targets, [jump]: target };
  const body = builder.block(() => compile(target));
  frame.targets = targets;
  for (const op of target.used ? [landingOp(builder.core, target.id, body)] : body) builder.control(op);
}

function observe({ builder, frame, globals, observer }: Scope, offset: number): void {
  builder.offset = offset;
  if (!observer) return;
  const variables = [...globals.values()].filter((each) => each.kind === 'reference');
  const breakpoint = {
    line: builder.line,
    within: frame.fn?.name.ident.originalName ?? '',
    names: [
      ...variables.filter(({ region }) => !region).map((each): [string, VariableRef] => [each.name, each]),
      ...new Map([...frame.names].map(([ident, operand]) => [ident.originalName, operand])),
    ],
    memory: variables.filter((each) => each.region !== undefined),
  };
  builder.emit(observer.beforeStatement(builder.core, breakpoint));
}

/** Finds, when first asked, where the values lie that steer a loop. Those declared inside it begin anew at each turn. */
function steeringFinder({ frame, globals, analysis }: Scope, node: Statement): () => Steering {
  const visible = [...globals, ...frame.names];
  let steering: Steering | undefined;
  const find = (): Steering => {
    const holders = analysis.steering(node);
    const references = visible.flatMap(([{ declElem }, operand]) => {
      if (!holders.has(declElem!)) return [];
      return operand.kind === 'pointer' ? [operand.target] : operand.kind === 'reference' ? [operand] : [];
    });
    return {
      registers: references.flatMap((each) => (each.region ? [] : each.variable.registers)),
      regions: references.flatMap(({ region }) => (region?.writable ? [region] : [])),
    };
  };
  return () => (steering ??= find());
}

/** A condition. If the innermost loop is left on it, what it compares is kept, to show whether the loop nears its end. */
function branchCondition(scope: Scope, node: ExpressionElem): Register {
  const { builder, frame } = scope;
  const { registers, comparison } = condition(scope, node);
  if (comparison && frame.loop?.exits.includes(node)) {
    frame.loop.comparisons.push(comparison);
    builder.kept = builder.top;
  }
  return registers[0];
}

function loop(scope: Scope, node: LoopStatement): void {
  const { builder, frame } = scope;
  const { core, line, kept } = builder;
  const leave = (exit: ExpressionElem, stay: 0 | 1): void => {
    observe(scope, exit.start);
    const way = branchCondition(scope, exit);
    builder.control(leaveOp(core, builder.line, way, stay), 1);
  };
  if (node.kind === 'for' && node.init) statement(scope, node.init, false);
  const steering = steeringFinder(scope, node);
  const outer = frame.loop;
  const { comparisons } = (frame.loop = { exits: exitsOf(node), comparisons: [] });
  landing(scope, 'break', (target) => {
    target.used = true;
    const head = builder.block(() => {
      if (node.kind !== 'loop' && node.condition) leave(node.condition, 1);
      else builder.charge(1);
    });
    const body = builder.block(() => {
      // The body's names stay in scope, because a `continuing` block may use them.
      landing(scope, 'continue', () => {
        for (const each of node.body.body) if (each.kind !== 'continuing') statement(scope, each);
      });
      if (node.kind === 'for' && node.update) statement(scope, node.update, false);
      if (node.kind !== 'loop' || !node.continuing) return;
      let { breakIf } = node.continuing;
      for (const each of node.continuing.body.body) {
        if (each.kind === 'break' && each.condition) breakIf = each.condition;
        else statement(scope, each);
      }
      if (breakIf) leave(breakIf, 0);
    });
    const budget = hasBudget(builder.module, node) ? scope.loopBudget : Infinity;
    builder.control(loopOp(core, { line, head, body, budget, comparisons, steering }));
  });
  frame.loop = outer;
  builder.kept = kept;
}

function switchStatement(scope: Scope, { selector, clauses, start }: SwitchElem): void {
  const builder: Builder = scope.builder;
  const cases = clauses.flatMap(({ selectors }, clause) =>
    selectors.flatMap((each) => (each === 'default' ? [] : [{ clause, value: valueOf(scope, each) }])),
  );
  const [chosen, ...labels] = unify(builder, [valueOf(scope, selector), ...cases.map(({ value }) => value)]);
  const fallback = clauses.findIndex(({ selectors }) => selectors.includes('default'));
  builder.offset = start;
  if (!isIntegerScalar(chosen.type)) builder.invalid("a 'switch' needs an i32 or a u32");
  if (labels.some(({ registers }) => registers[0].kind !== 'constant')) builder.invalid("a 'case' must be constant");
  const ways = new Map(labels.map(({ registers }, k) => [builder.core.i32[registers[0].at], cases[k].clause]));
  if (ways.size < labels.length) builder.invalid("two 'case's have the same value");
  const way = builder.map({ from: ['i32'], to: 'i32', apply: (x) => ways.get(x) ?? fallback }, chosen.registers[0]);
  const { line } = builder;
  landing(scope, 'break', () => {
    const arms = clauses.map(({ body }) => arm(scope, body));
    builder.control(branchOp(builder.core, line, way, arms));
  });
}

function arm(scope: Scope, node: Statement | undefined): Op[] {
  return scope.builder.block(() => node && statement(scope, node));
}

function jump({ builder, frame }: Scope, kind: keyof CallFrame['targets']): void {
  const target = frame.targets[kind] ?? builder.invalid(`'${kind}' must be inside a loop`);
  target.used = true;
  builder.control(jumpOp(builder.core, target.id));
}

function action(scope: Scope, node: Statement): void {
  const builder: Builder = scope.builder;
  const { frame } = scope;
  switch (node.kind) {
    case 'block':
      return node.body.forEach((each) => statement(scope, each));
    case 'assign':
    case 'increment':
    case 'decrement':
      return assign(scope, node);
    case 'call':
      return void expression(scope, node.call);
    case 'if': {
      const way = branchCondition(scope, node.condition);
      const { line } = builder;
      if (way.kind !== 'constant') builder.charge(1);
      const yes = arm(scope, node.body);
      return builder.control(branchOp(builder.core, line, way, [arm(scope, node.else), yes]));
    }
    case 'for':
    case 'while':
    case 'loop':
      return loop(scope, node);
    case 'switch':
      return switchStatement(scope, node);
    case 'return':
      if (!node.value !== !frame.result) builder.invalid("this 'return' does not match the function's type");
      if (node.value) store(builder, frame.result!, valueOf(scope, node.value));
      return jump(scope, 'return');
    case 'break':
    case 'continue':
      return jump(scope, node.kind);
    case 'assert':
      return assertConstant(scope, node.expression);
    case 'empty':
      return;
    case 'discard':
      return builder.unsupported('discard');
    default:
      builder.invalid(`'${node.kind}' cannot be used here`);
  }
}

export function assertConstant(scope: Scope, test: ExpressionElem): void {
  const [holds] = condition(scope, test).registers;
  if (holds !== scope.builder.constant(1)) scope.builder.invalid('this const_assert does not hold');
}

const UNOBSERVED = ['block', 'const', 'assert', 'empty', 'for', 'while', 'loop'];

function statement(scope: Scope, node: Statement, observed = true): void {
  const { builder, observer } = scope;
  builder.offset = node.start;
  builder.grow(1);
  if (observer && node.kind === 'let') {
    const { probe } = spanAt(builder.module.source, node.start);
    if (probe !== undefined) return builder.emit(observer.afterProbe(builder.core, probe, initializer(scope, node)));
  }
  if (observed && !UNOBSERVED.includes(node.kind)) observe(scope, node.start);
  if (node.kind !== 'var' && node.kind !== 'let' && node.kind !== 'const')
    return scoped(scope, () => action(scope, node));
  const declared = node.kind === 'var' ? variable(scope, node, 'function') : initializer(scope, node);
  scope.frame.names.set(node.name.decl.ident, declared);
}

function hasReturn(node: Statement): boolean {
  return someNode(node, ({ kind }) => kind === 'return');
}

/** The values that a function's parameters take. */
export function passArguments(builder: Builder, fn: FnElem, args: (Value | Pointer)[]): CallFrame['names'] {
  if (args.length !== fn.params.length)
    builder.invalid(`'${fn.name.ident.originalName}' takes ${fn.params.length} arguments`);
  const names: CallFrame['names'] = new Map();
  fn.params.forEach(({ name: { decl, typeRef } }, index) => {
    const type = resolveTypeRef(typeRef!, builder.module.types);
    const arg = args[index];
    if (arg.kind === 'pointer' && !sameType(arg.type, type.kind === 'ptr' ? { ...type, access: undefined } : type)) {
      builder.invalid(`expected '${typeToString(type)}', and found '${typeToString(arg.type)}'`);
    }
    if (arg.kind === 'pointer' && type.kind === 'ptr' && type.space === 'storage') {
      const message = `'${arg.target.name}' and the parameter '${decl.ident.originalName}' differ in their access modes`;
      if (arg.target.region?.writable !== (type.access === 'read_write')) builder.invalid(message);
    }
    const passed =
      arg.kind === 'pointer' ? arg : concrete(type, builder.snapshot(convert(builder, arg, type).registers));
    names.set(decl.ident, passed);
  });
  return names;
}

/** Compiles a call in place. WGSL has no recursion, so this ends, and every pointer's variable is known. */
export function inline(outer: Scope, fn: FnElem, args: (Value | Pointer)[]): Value {
  const builder: Builder = outer.builder;
  const { types } = builder.module;
  const { offset } = builder;
  const name = fn.name.ident.originalName;
  const frame: CallFrame = { fn, names: passArguments(builder, fn, args), targets: {} };
  const scope = { ...outer, frame };

  const { body } = fn.body;
  const last = body.at(-1);
  const type = fn.returnType && resolveTypeRef(fn.returnType, types);
  let result: Value = concrete(voidType, []);
  builder.offset = fn.name.start;
  if (type && last?.kind === 'return' && last.value && !body.slice(0, -1).some(hasReturn)) {
    // The one way out is at the end, so the result needs no variable and the lanes need not part.
    for (const each of body.slice(0, -1)) statement(scope, each);
    observe(scope, last.start);
    result = convert(builder, valueOf(scope, last.value), type);
  } else {
    frame.result = type && declare(builder, name, 'function', construct(builder, type, []));
    scoped(scope, () =>
      landing(scope, 'return', () => {
        for (const each of body) statement(scope, each);
        if (!outer.frame.fn) observe(scope, fn.body.end - 1);
      }),
    );
    if (frame.result) result = load(builder, frame.result);
  }
  builder.offset = offset;
  return result;
}
