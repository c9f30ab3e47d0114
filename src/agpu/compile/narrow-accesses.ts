import { type ExpressionElem, type FunctionCallExpression, i32Type, sameType, typeOfExpr, u32Type } from 'wesl/core';
import { type Module, declarationUsedBy, numberOf } from '../../wgsl/module';
import { calleeOf, spaceOf } from '../../wgsl/syntax/tree';
import type { Access } from '../ir';
import { type MemoryReference, accessOf } from './references';
import type { Operand, Scope } from './scope';
import { type Value, concrete, convert } from './values';

// WGSL has no chars and no shorts, so WGSL made from CUDA reaches them through their word. The model knows these two
// forms for the accesses to one or two bytes that they stand for:
//
//   extractBits(word, bit, 8u)
//   atomicXor(&word, insertBits(0u, extractBits(atomicLoad(&word), bit, 8u) ^ value, bit, 8u))

interface Compilers {
  expression(scope: Scope, node: ExpressionElem): Operand;
  valueOf(scope: Scope, node: ExpressionElem): Value;
}

/** Some bytes of a word in memory. */
interface Field {
  word: ExpressionElem;
  bit: ExpressionElem;
  bytes: number;
}

function unbracketed(node: ExpressionElem): ExpressionElem {
  return node.kind === 'parenthesized-expression' ? unbracketed(node.expression) : node;
}

function argumentsOf(node: ExpressionElem | undefined, name: RegExp): ExpressionElem[] {
  const call = node && unbracketed(node);
  return call?.kind === 'call-expression' && name.test(calleeOf(call).originalName) ? call.arguments : [];
}

/** The element of an array in memory whose bits an expression gives. */
function wordIn(module: Module, given: ExpressionElem): ExpressionElem | undefined {
  const node = unbracketed(given);
  const [inner] = argumentsOf(node, /^([iu]32|bitcast|atomicLoad)$/);
  if (inner) return wordIn(module, inner);
  if (node.kind === 'unary-expression' && node.operator.value === '&') return wordIn(module, node.expression);
  const array = node.kind === 'component-expression' ? declarationUsedBy(module, node.base) : undefined;
  return array?.kind === 'gvar' && /^(storage|workgroup)$/.test(spaceOf(array) ?? '') ? node : undefined;
}

function fieldIn(module: Module, node: ExpressionElem): Field | undefined {
  const [source, bit, width] = argumentsOf(node, /^extractBits$/);
  const [word, bytes] = [source && wordIn(module, source), numberOf(module, width) / 8];
  return word && (bytes === 1 || bytes === 2) ? { word, bit, bytes } : undefined;
}

function accessTo(scope: Scope, { word, bit, bytes }: Field, writes: boolean, compilers: Compilers): Access {
  const { builder } = scope;
  const access = accessOf(builder, compilers.expression(scope, word) as MemoryReference, writes);
  const [bits] = convert(builder, compilers.valueOf(scope, bit), u32Type).registers;
  const bytesUp = builder.computeUncounted('shiftRightUnsigned', bits, builder.constant(3));
  const byte = builder.computeUncounted('and', bytesUp, builder.constant(4 - bytes));
  // The word's offset is a multiple of 4, or else -1, which stays so.
  return { ...access, offset: builder.computeUncounted('or', access.offset, byte), parts: [{ offset: 0, bytes }] };
}

/** Compiles a call that has one of the two forms. */
export function narrowAccess(scope: Scope, node: FunctionCallExpression, compilers: Compilers): Value | undefined {
  const { builder } = scope;
  const { module } = builder;
  const loaded = fieldIn(module, node);
  if (loaded) {
    const access = accessTo(scope, loaded, false, compilers);
    const [bits] = builder.emit({ kind: 'load', ...access }, 1, [], builder.registers(1));
    if (!sameType(typeOfExpr(node, module.types), i32Type)) return concrete(u32Type, [bits]);
    const above = builder.constant(32 - 8 * loaded.bytes);
    const raised = builder.computeUncounted('shiftLeft', bits, above);
    return concrete(i32Type, [builder.computeUncounted('shiftRightSigned', raised, above)]);
  }
  const [, inserted] = argumentsOf(argumentsOf(node, /^atomicXor$/)[1], /^insertBits$/);
  const change = inserted && unbracketed(inserted);
  if (change?.kind !== 'binary-expression' || change.operator.value !== '^') return undefined;
  const stored = fieldIn(module, change.left);
  if (!stored) return undefined;
  const access = accessTo(scope, stored, true, compilers);
  builder.emit(
    { kind: 'store', ...access },
    1,
    convert(builder, compilers.valueOf(scope, change.right), u32Type).registers,
  );
  return concrete(u32Type, [builder.constant(0)]);
}
