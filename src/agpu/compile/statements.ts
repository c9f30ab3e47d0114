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
import { type Place, spanAt } from '../../wgsl/source';
import { type LoopStatement, someNode } from '../../wgsl/syntax/tree';
import type { Statement as IrStatement, Register, Steering } from '../ir';
import { assign } from './assignment';
import type { Builder } from './builder';
import { construct } from './constructors';
import { condition, expression, initializer, valueOf } from './expressions';
import { markProbe, markStatement } from './marks';
import { type Pointer, type VariableRef, declare, load, store } from './references';
import type { CallFrame, Scope, Target } from './scope';
import { type Value, concrete, convert, unify } from './values';

type Jump = keyof CallFrame['targets'];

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

/** Forgets the names that `compile` declares. */
function scoped({ frame }: Scope, compile: () => void): void {
  const { names } = frame;
  frame.names = new Map(names);
  compile();
  frame.names = names;
}

/** Compiles with a target for `break`, `continue` or `return`. */
function withTarget<T>({ frame, newTarget }: Scope, jump: Jump, compile: () => T): [T, Target] {
  const { targets } = frame;
  const target = newTarget();
  frame.targets = { ...targets, [jump]: target };
  const compiled = compile();
  frame.targets = targets;
  return [compiled, target];
}

/** Compiles a construct that such a jump can leave. */
function labelled(scope: Scope, jump: Jump, compile: () => void): void {
  const { builder } = scope;
  const [body, { label, used }] = withTarget(scope, jump, () => builder.list(compile));
  if (used) builder.add({ kind: 'labelled', label, body });
  else for (const each of body) builder.add(each);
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
      registers: references.flatMap((each) => (each.region ? [] : each.registers)),
      regions: references.flatMap(({ region }) => (region?.writable ? [region] : [])),
    };
  };
  return () => (steering ??= find());
}

/** A condition. If the innermost loop is left on it, what it compares is kept, to show whether the loop nears its end. */
function branchCondition(scope: Scope, node: ExpressionElem): Register {
  const { frame } = scope;
  const { registers, comparison } = condition(scope, node);
  if (comparison && frame.loop?.exits.includes(node)) frame.loop.comparisons.push(comparison);
  return registers[0];
}

function loop(scope: Scope, node: LoopStatement): void {
  const { builder, frame } = scope;
  const { line } = builder;
  const leave = (exit: ExpressionElem, stay: 0 | 1): void => {
    markStatement(scope, exit.start);
    const way = branchCondition(scope, exit);
    builder.countControl();
    builder.add({ kind: 'leave', line: builder.line, condition: way, stay });
  };
  if (node.kind === 'for' && node.init) statement(scope, node.init, false);
  const steering = steeringFinder(scope, node);
  const outer = frame.loop;
  const { comparisons } = (frame.loop = { exits: exitsOf(node), comparisons: [] });
  const compileHead = (): void =>
    node.kind !== 'loop' && node.condition ? leave(node.condition, 1) : builder.countControl();
  const compileBody = (): void => {
    // The body's names stay in scope, because a `continuing` block may use them.
    labelled(scope, 'continue', () => {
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
  };
  const [[head, body], { label }] = withTarget(scope, 'break', () => [
    builder.list(compileHead),
    builder.list(compileBody),
  ]);
  builder.add({
    kind: 'loop',
    line,
    label,
    head,
    body,
    comparisons,
    hasBudget: hasBudget(builder.module, node),
    steering,
  });
  frame.loop = outer;
}

/** Of a branch on a constant, only the arm that runs is kept. */
function branch(builder: Builder, line: Place, way: Register, arms: IrStatement[][]): void {
  if (way.kind === 'constant') for (const each of arms[way.bits]) builder.add(each);
  else builder.add({ kind: 'branch', line, way, arms, counted: true });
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
  const values = labels.map(({ registers }) => registers[0]);
  if (new Set(values).size < values.length) builder.invalid("two 'case's have the same value");
  const [selected] = chosen.registers;
  const way = values.reduce((other, value, k) => {
    const matches = builder.computeUncounted('equal', selected, value);
    return builder.computeUncounted('select', other, builder.constant(cases[k].clause), matches);
  }, builder.constant(fallback));
  if (selected.kind !== 'constant') builder.countControl();
  const { line } = builder;
  labelled(scope, 'break', () =>
    branch(
      builder,
      line,
      way,
      clauses.map(({ body }) => arm(scope, body)),
    ),
  );
}

function arm(scope: Scope, node: Statement | undefined): IrStatement[] {
  return scope.builder.list(() => node && statement(scope, node));
}

function jump({ builder, frame }: Scope, kind: Jump): void {
  const target = frame.targets[kind] ?? builder.invalid(`'${kind}' must be inside a loop`);
  target.used = true;
  builder.add({ kind: 'jump', label: target.label });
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
      if (way.kind !== 'constant') builder.countControl();
      const yes = arm(scope, node.body);
      return branch(builder, line, way, [arm(scope, node.else), yes]);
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
  const { builder } = scope;
  builder.offset = node.start;
  builder.grow(1);
  if (builder.options.observed && node.kind === 'let') {
    const { probe } = spanAt(builder.module.source, node.start);
    if (probe !== undefined) return markProbe(builder, probe, initializer(scope, node));
  }
  if (observed && !UNOBSERVED.includes(node.kind)) markStatement(scope, node.start);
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
    markStatement(scope, last.start);
    result = convert(builder, valueOf(scope, last.value), type);
  } else {
    frame.result = type && declare(builder, name, 'function', construct(builder, type, []));
    scoped(scope, () =>
      labelled(scope, 'return', () => {
        for (const each of body) statement(scope, each);
        if (!outer.frame.fn) markStatement(scope, fn.body.end - 1);
      }),
    );
    if (frame.result) result = load(builder, frame.result);
  }
  builder.offset = offset;
  return result;
}
