import {
  type AssignElem,
  type DecrementElem,
  type ExpressionElem,
  type IncrementElem,
  type Type,
  isIntegerScalar,
  typeOfExpr,
  vecType,
} from 'wesl/core';
import type { Builder } from './builder';
import { callsFunction, expression, swizzleOf, valueOf } from './expressions';
import { binary } from './operators';
import { type VariableRef, load, store } from './references';
import type { Scope } from './scope';
import { type Concrete, type Value, concrete, convert } from './values';

/** What stands on the left of an assignment: a variable, a part of one, or some components of a vector. */
interface Destination {
  reference: VariableRef;
  picks?: number[];
}

function isSwizzled(scope: Scope, node: ExpressionElem): boolean {
  if (node.kind === 'parenthesized-expression') return isSwizzled(scope, node.expression);
  if (node.kind !== 'component-member-expression') return false;
  const type = typeOfExpr(node.base, scope.builder.module.types);
  const ofVector = (type.kind === 'ptr' ? type.elem : type).kind === 'vector';
  return ofVector && (node.access.name.length > 1 || isSwizzled(scope, node.base));
}

function destination(scope: Scope, node: ExpressionElem, swizzled = false): Destination {
  const builder: Builder = scope.builder;
  if (node.kind === 'parenthesized-expression') return destination(scope, node.expression, swizzled);
  if (node.kind === 'component-member-expression' && isSwizzled(scope, node)) {
    const outer = destination(scope, node.base, true);
    const picks = swizzleOf(builder, typeOf(outer), node.access.name);
    if (new Set(picks).size < picks.length) builder.invalid('a component cannot be assigned to twice');
    return { ...outer, picks: picks.map((k) => outer.picks?.[k] ?? k) };
  }
  const operand = expression(scope, node);
  if (operand.kind === 'pointer' && swizzled) return { reference: operand.target };
  if (operand.kind !== 'reference') builder.invalid("only a 'var', or one part of it, can be assigned to");
  return { reference: operand };
}

function typeOf({ reference: { type }, picks }: Destination): Type {
  if (!picks || type.kind !== 'vector') return type;
  return picks.length > 1 ? vecType(picks.length as 2 | 3 | 4, type.elem) : type.elem;
}

function read(builder: Builder, from: Destination): Concrete {
  const { registers } = load(builder, from.reference);
  return concrete(typeOf(from), from.picks?.map((k) => registers[k]) ?? registers);
}

/** A swizzle is assigned to by writing its whole vector again. */
function write(builder: Builder, to: Destination, value: Value): void {
  const { reference, picks } = to;
  if (!picks) return store(builder, reference, value);
  const fresh = convert(builder, value, typeOf(to)).registers;
  const whole = load(builder, reference).registers.map((old, k) => fresh[picks.indexOf(k)] ?? old);
  store(builder, reference, concrete(reference.type, whole));
}

export function assign(scope: Scope, node: AssignElem | IncrementElem | DecrementElem): void {
  const builder: Builder = scope.builder;
  const left = node.kind === 'assign' ? node.lhs : node.target;
  if (left.kind === 'phony') {
    const operand = expression(scope, (node as AssignElem).rhs);
    if (operand.type.kind === 'void') builder.invalid('this call gives no value');
    if (operand.kind === 'reference') load(builder, operand);
    return;
  }
  const target = destination(scope, left);
  let value: Value;
  if (node.kind !== 'assign') {
    if (!isIntegerScalar(typeOf(target))) builder.invalid("'++' and '--' need an i32 or a u32");
    const one = concrete(typeOf(target), [builder.constant(1)]);
    value = binary(builder, node.kind === 'increment' ? '+' : '-', read(builder, target), one);
  } else if (node.op.value === '=') {
    value = valueOf(scope, node.rhs);
  } else {
    const { type, registers } = read(builder, target);
    const old = concrete(type, callsFunction(builder, node.rhs) ? builder.snapshot(registers) : registers);
    value = binary(builder, node.op.value.slice(0, -1), old, valueOf(scope, node.rhs));
  }
  builder.offset = node.start;
  write(builder, target, value);
}
