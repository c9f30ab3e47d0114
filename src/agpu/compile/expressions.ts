import {
  type BinaryExpression,
  type ConstElem,
  type ExpressionElem,
  type FunctionCallExpression,
  type LetElem,
  type RefIdent,
  type Type,
  boolType,
  elemScalar,
  evalConstExpr,
  isAbstract,
  resolveTypeRef,
  sameType,
  scalarType,
  typeOfDecl,
  typeOfExpr,
  typeToString,
  vecType,
} from 'wesl/core';
import { declarationOf, declarationUsedBy } from '../../wgsl/module';
import { calleeOf, isTypeDeclaration, someNode } from '../../wgsl/syntax/tree';
import type { SelectSide } from '../ir';
import type { Builder } from './builder';
import { callBuiltin } from './builtins';
import { bitcast, construct, inferredType } from './constructors';
import { narrowAccess } from './narrow-accesses';
import { binary, unary } from './operators';
import {
  type Pointer,
  type VariableRef,
  declare,
  element,
  load,
  member,
  pointerTo,
  referenceTo,
  store,
} from './references';
import type { Operand, Scope } from './scope';
import { type Concrete, type Value, concrete, constantRegisters, convert } from './values';

function literal(builder: Builder, node: ExpressionElem & { kind: 'literal' }): Value {
  const constant = evalConstExpr(node, builder.module.types) ?? builder.invalid(`${node.value} does not fit its type`);
  return concrete(constant.type, constantRegisters(builder, constant));
}

/** The value of a `let` or a `const`, as the type that it declares. */
export function initializer(scope: Scope, { kind, name, init }: ConstElem | LetElem): Value | Pointer {
  const builder: Builder = scope.builder;
  const value = argument(scope, init ?? builder.invalid(`a '${kind}' needs a value`));
  const type = name.typeRef && resolveTypeRef(name.typeRef, builder.module.types);
  if (
    value.kind === 'pointer' &&
    kind === 'let' &&
    (!type || sameType(value.type, type.kind === 'ptr' ? { ...type, access: undefined } : type))
  )
    return value;
  if (kind === 'const' && !type && value.kind === 'abstract') return value;
  const { registers, type: actual } = convert(builder, plain(builder, value), type);
  if (actual.kind === 'void') builder.invalid('this call gives no value');
  if (kind === 'const' && registers.some((register) => register.kind !== 'constant')) {
    builder.invalid("a 'const' needs a value that is known before the kernel runs: use 'let'");
  }
  if (kind === 'let' && builder.options.validating) return concrete(actual, builder.registers(registers.length));
  return concrete(actual, builder.snapshot(registers));
}

function named(scope: Scope, name: RefIdent): Operand {
  const builder: Builder = scope.builder;
  const ident = declarationOf(builder.module, name) ?? builder.invalid(`'${name.originalName}' is not declared`);
  const known = scope.frame.names.get(ident) ?? scope.globals.get(ident);
  if (known) return known;
  if (ident.declElem?.kind !== 'const') builder.invalid(`'${name.originalName}' is not a value`);
  const value = initializer(scope, ident.declElem);
  scope.globals.set(ident, value);
  return value;
}

/** Whether an expression calls one of the module's functions, which may assign to a variable. */
export function callsFunction({ module }: Builder, node: ExpressionElem): boolean {
  return someNode(node, (inner) => declarationUsedBy(module, inner)?.kind === 'fn');
}

/** Evaluates from left to right. A variable's value is kept as it was where a later call might change it. */
function inOrder(scope: Scope, nodes: ExpressionElem[], sides: SelectSide[] = []): (Value | Pointer)[] {
  const { builder } = scope;
  const { side } = builder;
  return nodes.map((node, index) => {
    builder.side = sides[index] ?? side;
    const result = argument(scope, node);
    builder.side = side;
    const exposed =
      result.kind === 'concrete' &&
      result.registers.some(({ kind }) => kind === 'variable') &&
      nodes.slice(index + 1).some((later) => callsFunction(builder, later));
    return exposed ? concrete(result.type, builder.snapshot(result.registers)) : result;
  });
}

function plain(builder: Builder, operand: Value | Pointer): Value {
  if (operand.kind !== 'pointer') return operand;
  const found = operand.type.kind === 'ptr' ? "a pointer: use '*'" : `a ${operand.type.kind}`;
  return builder.invalid(`expected a value, and found ${found}`);
}

function shortCircuit(scope: Scope, { operator, left, right }: BinaryExpression): Concrete {
  const { builder } = scope;
  const first = condition(scope, left);
  const [way] = first.registers;
  const decisive = operator.value === '||' ? 1 : 0;
  if (way.kind === 'constant') return way.bits === decisive ? first : condition(scope, right);
  const result = declare(builder, operator.value, 'function', first);
  const rest = builder.list(() => store(builder, result, condition(scope, right)));
  builder.countControl();
  builder.add({ kind: 'branch', line: builder.line, way, arms: decisive ? [rest, []] : [[], rest], counted: false });
  return { ...load(builder, result), comparison: first.comparison };
}

function call(scope: Scope, node: FunctionCallExpression): Value {
  const builder: Builder = scope.builder;
  const { module } = builder;
  const callee = node.function;
  const name = calleeOf(node);
  const ident = declarationOf(module, name);
  const narrow = builder.options.fromCuda && narrowAccess(scope, node, { expression, valueOf });
  if (narrow) return narrow;
  const selects = !ident && name.originalName === 'select';
  const sides = selects ? [0, 1].map((): SelectSide => ({ outer: builder.side, writes: false, fallible: false })) : [];
  const args = inOrder(scope, node.arguments, sides);
  if (args[2] && args[2].kind !== 'pointer' && sides.some(({ fallible }) => fallible))
    builder.emit({ kind: 'chooseSide', sides }, 0, convert(builder, args[2]).registers);
  builder.offset = node.start;
  if (ident?.declElem?.kind === 'fn') return scope.call(scope, ident.declElem, args);
  const values = (): Value[] => args.map((arg) => plain(builder, arg));
  if (ident) {
    if (!isTypeDeclaration(ident.declElem)) builder.invalid(`'${name.originalName}' is not a function`);
    return construct(builder, typeOfDecl(ident, module.types), values());
  }
  if (name.originalName === 'bitcast') return bitcast(builder, typeOfExpr(node, module.types), values());
  if (callee.kind === 'type') return construct(builder, typeOfExpr(node, module.types), values());
  const type = args.every((arg) => arg.kind !== 'pointer') && inferredType(builder, name.originalName, values());
  return type ? construct(builder, type, values()) : callBuiltin(scope, node, args);
}

/** Picks a part of a variable, of what a pointer points to, or of a value. */
function pick(scope: Scope, node: ExpressionElem, choose: (whole: VariableRef) => VariableRef | Value): Operand {
  const { builder } = scope;
  const whole = expression(scope, node);
  if (whole.kind === 'reference') return choose(whole);
  if (whole.kind === 'pointer') return choose(whole.target);
  const name = builder.module.source.text.slice(node.start, node.end);
  const part = choose(referenceTo(builder, name, convert(builder, whole)));
  return part.kind === 'reference' ? load(builder, part) : part;
}

/** The components of a vector that a name such as `zyx` picks. */
export function swizzleOf(builder: Builder, type: Type, name: string): number[] {
  const letters = /^[xyzw]{1,4}$/.test(name) ? 'xyzw' : /^[rgba]{1,4}$/.test(name) ? 'rgba' : '';
  const picks = [...name].map((letter) => letters.indexOf(letter));
  if (type.kind !== 'vector' || !letters || picks.some((k) => k >= type.size)) {
    builder.invalid(`'${typeToString(type)}' has no member '${name}'`);
  }
  return picks;
}

function memberOrSwizzle(builder: Builder, whole: VariableRef, name: string): VariableRef | Value {
  const { type } = whole;
  const index = type.kind === 'struct' ? type.members.findIndex((each) => each.name === name) : -1;
  if (index >= 0) return member(builder, whole, index);
  const picks = swizzleOf(builder, type, name);
  if (picks.length === 1) return element(builder, whole, concrete(scalarType('i32'), [builder.constant(picks[0])]));
  const { registers } = load(builder, whole);
  return concrete(
    vecType(picks.length as 2 | 3 | 4, elemScalar(type)!),
    picks.map((k) => registers[k]),
  );
}

export function expression(scope: Scope, node: ExpressionElem): Operand {
  const builder: Builder = scope.builder;
  const { types } = builder.module;
  builder.offset = node.start;
  const constant = isAbstract(typeOfExpr(node, types)) && evalConstExpr(node, types);
  if (constant && isAbstract(constant.type)) return { kind: 'abstract', type: constant.type, constant };
  // An abstract number is converted or compared directly, without becoming an i32 or an f32 on the way.
  const operands =
    node.kind === 'binary-expression' ? [node.left, node.right] : node.kind === 'call-expression' ? node.arguments : [];
  const exactly = node.kind === 'binary-expression' || operands.length === 1;
  if (exactly && operands.every((operand) => isAbstract(typeOfExpr(operand, types)))) {
    const exact = evalConstExpr(node, types);
    if (exact) return concrete(exact.type, constantRegisters(builder, exact));
  }

  switch (node.kind) {
    case 'literal':
      return literal(builder, node);
    case 'ref':
      return named(scope, node.ident);
    case 'type':
      return builder.invalid(`'${node.name.originalName}' is not a value`);
    case 'parenthesized-expression':
      return expression(scope, node.expression);
    case 'component-expression':
      return pick(scope, node.base, (whole) => element(builder, whole, valueOf(scope, node.access)));
    case 'component-member-expression':
      return pick(scope, node.base, (whole) => memberOrSwizzle(builder, whole, node.access.name));
    case 'call-expression':
      return call(scope, node);
    case 'unary-expression': {
      const operator = node.operator.value;
      if (operator !== '&' && operator !== '*') return unary(builder, operator, valueOf(scope, node.expression));
      const operand = expression(scope, node.expression);
      if (operator === '*') return operand.kind === 'pointer' ? operand.target : builder.invalid("'*' needs a pointer");
      if (operand.kind !== 'reference') builder.invalid("'&' needs a variable");
      return operand.vectorSize ? builder.invalid("'&' cannot take a component of a vector") : pointerTo(operand);
    }
    case 'binary-expression': {
      const operator = node.operator.value;
      if (operator === '&&' || operator === '||') return shortCircuit(scope, node);
      const [left, right] = inOrder(scope, [node.left, node.right]).map((side) => plain(builder, side));
      builder.offset = node.operator.span[0];
      return binary(builder, operator, left, right);
    }
  }
}

function argument(scope: Scope, node: ExpressionElem): Value | Pointer {
  const operand = expression(scope, node);
  scope.builder.offset = node.start;
  return operand.kind === 'reference' ? load(scope.builder, operand) : operand;
}

export function valueOf(scope: Scope, node: ExpressionElem): Value {
  return plain(scope.builder, argument(scope, node));
}

export function condition(scope: Scope, node: ExpressionElem): Concrete {
  return convert(scope.builder, valueOf(scope, node), boolType);
}
