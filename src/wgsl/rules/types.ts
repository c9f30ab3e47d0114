import { type AbstractElem, type Type, type TypeRefElem, isIntegerScalar, resolveTypeRef, typeOfExpr } from 'wesl/core';
import { type Module, declarationUsedBy, findEnable } from '../module';
import { isTypeDeclaration, nameUsedBy, someNode } from '../syntax/tree';
import { partTypes } from '../values/parts';
import { demand } from './demand';

// WGSL's rules for the types that a module writes out.

const SAMPLED_TEXTURE = /^texture_([123]d|cube|(2d|cube)_array|multisampled_2d)$/;
const STORAGE_TEXTURE = /^texture_storage_([123]d|2d_array)$/;
const PLAIN_TEXTURE = /^texture_(external|depth_((2d|cube)(_array)?|multisampled_2d))$/;
const TEXEL_FORMAT =
  /^((r|rg|rgba)((8|16)[us]norm|(8|16|32)[us]int|(16|32)float)|bgra8unorm|rgb10a2(unorm|uint)|rg11b10ufloat)$/;
const HALF_TYPE = /^(f16|vec[234]h|mat[234]x[234]h)$/;
const HALF_LITERAL = /^(?!0x[^p]*$).*h$/i;

export function contains(type: Type, test: (part: Type) => boolean): boolean {
  return test(type) || partTypes(type).some((part) => contains(part, test));
}

/** Whether a variable in memory, an array or a struct can hold it. */
export function isStorable({ kind }: Type): boolean {
  return kind !== 'ptr' && kind !== 'texture' && kind !== 'sampler';
}

/** Whether a type is `array<T>` or ends in one. An array that an override sizes has no count either, and is not meant. */
export function isRuntimeSized(module: Module, node: TypeRefElem): boolean {
  const declared = declarationUsedBy(module, node);
  if (declared?.kind === 'alias') return isRuntimeSized(module, declared.typeRef);
  if (declared?.kind === 'struct') return declared.members.some(({ typeRef }) => isRuntimeSized(module, typeRef));
  return !declared && node.name.originalName === 'array' && node.templateParams?.length === 1;
}

export function checkKnown(module: Module, node: TypeRefElem): Type {
  const type = resolveTypeRef(node, module.types);
  const declared = declarationUsedBy(module, node);
  const known = (!declared || isTypeDeclaration(declared)) && type.kind !== 'unknown';
  demand(module, known, node, `'${node.name.originalName}' is not a type`);
  return type;
}

function checkTexture(
  module: Module,
  node: TypeRefElem,
  { name, sampled, format, access }: Type & { kind: 'texture' },
): void {
  const count = node.templateParams?.length ?? 0;
  if (SAMPLED_TEXTURE.test(name)) {
    const holds = count === 1 && /^[fiu]32$/.test(sampled?.scalar ?? '');
    return demand(module, holds, node, `a ${name} holds f32, i32 or u32, as in ${name}<f32>`);
  }
  if (!STORAGE_TEXTURE.test(name))
    return demand(module, PLAIN_TEXTURE.test(name) && !count, node, `'${name}' is not a type`);
  demand(module, TEXEL_FORMAT.test(format ?? ''), node, `a ${name} needs a texel format, such as rgba8unorm`);
  const holds = count === 2 && /^(read|write|read_write)$/.test(access ?? '');
  demand(module, holds, node, `a ${name} needs read, write or read_write after its format`);
}

function checkPointer(module: Module, node: TypeRefElem, { space, access, elem }: Type & { kind: 'ptr' }): void {
  const need = (holds: unknown, message: string): void => demand(module, holds, node, message);
  need(/^(function|private|workgroup|uniform|storage|immediate)$/.test(space), `'${space}' is not an address space`);
  need(
    !access || (space === 'storage' && /^read(_write)?$/.test(access)),
    'only a pointer to storage has an access mode, which is read or read_write',
  );
  need(isStorable(elem) && elem.kind !== 'unknown', 'a pointer cannot point to this type');
}

export function checkType(module: Module, node: TypeRefElem): void {
  const name = node.name.originalName;
  const declared = declarationUsedBy(module, node);
  const [, count] = node.templateParams ?? [];
  if (isTypeDeclaration(declared)) demand(module, !node.templateParams, node, `'${name}' takes no template arguments`);
  if (declared) return;
  const type = resolveTypeRef(node, module.types);
  if (type.kind === 'texture') return checkTexture(module, node, type);
  if (!node.templateParams) return;
  const maxArguments = { array: 2, ptr: 3 }[name] ?? 1;
  demand(module, node.templateParams.length <= maxArguments, node, `'${name}' has too many template arguments`);
  const element = node.templateParams[name === 'ptr' ? 1 : 0];
  const named = declarationUsedBy(module, element);
  demand(module, !named || isTypeDeclaration(named), node, `'${nameUsedBy(element)?.originalName}' is not a type`);
  if (name === 'bitcast') return;
  demand(module, !contains(type, ({ kind }) => kind === 'unknown'), node, 'this type is not known');
  demand(module, /^(array|ptr|atomic|vec\d|mat\dx\d)$/.test(name), node, `'${name}' takes no template arguments`);
  if (type.kind === 'ptr') checkPointer(module, node, type);
  if (type.kind === 'atomic') demand(module, isIntegerScalar(type.elem), node, 'an atomic holds an i32 or a u32');
  if (type.kind === 'matrix') demand(module, type.elem.scalar.startsWith('f'), node, 'a matrix holds floats');
  if (type.kind !== 'array') return;
  const fixed = !contains(type.elem, (part) => part.kind === 'array' && !part.count);
  demand(module, isStorable(type.elem) && fixed, node, 'an array cannot hold this type');
  if (!count || someNode(count, (part) => declarationUsedBy(module, part)?.kind === 'override')) return;
  const whole = count.kind === 'type' || isIntegerScalar(typeOfExpr(count, module.types));
  demand(module, whole && type.count! > 0, count, "an array's length must be a constant above 0");
}

export function checkHalfEnabled(module: Module, node: AbstractElem): void {
  const isHalf =
    node.kind === 'literal'
      ? HALF_LITERAL.test(node.value)
      : HALF_TYPE.test(nameUsedBy(node)?.originalName ?? '') && !declarationUsedBy(module, node);
  if (isHalf)
    demand(module, findEnable(module, 'f16'), node as { start: number }, "f16 needs 'enable f16;' at the top");
}
