import { type AbstractElem, type FnElem, type Type, resolveTypeRef, typeOfDecl, voidType } from 'wesl/core';
import { type Module, attributeNumbers, reachableFrom } from '../../wgsl/module';
import { isEntryPoint } from '../../wgsl/rules/declarations';
import { UnsupportedError } from '../errors';
import type { Region } from '../ir';
import { DEFAULT_SHAPE } from '../report';
import type { Builder } from './builder';
import { entryArguments, memoryVariable, moduleVariable, newScope } from './entry';
import { initializer, valueOf } from './expressions';
import { type Pointer, declare, pointerTo } from './references';
import type { Scope } from './scope';
import { assertConstant, inline, passArguments } from './statements';
import { handleVariable } from './textures';
import { type Concrete, type Value, concrete, convert, widthOf } from './values';

// The model's compiler as a type checker: each function is compiled once, on its own, and nothing is run.

/** Some value of a type, which is not constant. */
function anyValue(builder: Builder, type: Type): Concrete {
  return concrete(type, type.kind === 'void' ? [] : builder.registers(widthOf(builder, type)));
}

function anyArgument(builder: Builder, name: string, type: Type): Value | Pointer {
  if (type.kind === 'texture' || type.kind === 'sampler') return handleVariable(builder, name, type);
  if (type.kind !== 'ptr') return anyValue(builder, type);
  if (type.space === 'function' || type.space === 'private')
    return pointerTo(declare(builder, name, type.space, anyValue(builder, type.elem)));
  return pointerTo(memoryVariable(builder, name, type.elem, type.space as Region['space'], type.access));
}

function checkCall({ builder }: Scope, fn: FnElem, args: (Value | Pointer)[]): Value {
  passArguments(builder, fn, args);
  return anyValue(builder, fn.returnType ? resolveTypeRef(fn.returnType, builder.module.types) : voidType);
}

function checkFunction(scope: Scope, fn: FnElem): void {
  const { builder, globals } = scope;
  const { module } = builder;
  const compute = attributeNumbers(module, fn, 'compute');
  if (isEntryPoint(fn) && !compute) return;
  for (const used of reachableFrom(module, fn))
    if (used.kind === 'gvar') globals.set(used.name.decl.ident, moduleVariable(scope, used));
  builder.offset = fn.start;
  const args = compute
    ? entryArguments(builder, fn, [1, 1, 1])
    : fn.params.map(({ name: { decl } }) =>
        anyArgument(builder, decl.ident.originalName, typeOfDecl(decl.ident, module.types)),
      );
  inline(scope, fn, args);
}

function checkDeclaration(scope: Scope, declaration: AbstractElem): void {
  const { builder, globals } = scope;
  const { module } = builder;
  for (const used of reachableFrom(module, declaration)) {
    if (used.kind !== 'override') continue;
    const { ident } = used.name.decl;
    globals.set(ident, anyValue(builder, typeOfDecl(ident, module.types)));
  }
  builder.offset = (declaration as { start: number }).start;
  if (declaration.kind === 'const') initializer(scope, declaration);
  if (declaration.kind === 'assert') assertConstant(scope, declaration.expression);
  if (declaration.kind === 'gvar' && declaration.template) moduleVariable(scope, declaration);
  if (declaration.kind === 'override' && declaration.init)
    convert(builder, valueOf(scope, declaration.init), typeOfDecl(declaration.name.decl.ident, module.types));
  if (declaration.kind === 'fn') checkFunction(scope, declaration);
}

/** Throws the first fault of types or constant values. What the model cannot compile, such as a 3D texture, is passed over. */
export function checkTypes(module: Module): void {
  const options = { b: DEFAULT_SHAPE.b, subgroups: true, validating: true };
  for (const declaration of module.declarations) {
    try {
      checkDeclaration({ ...newScope(module, declaration, options), call: checkCall }, declaration);
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
    }
  }
}
