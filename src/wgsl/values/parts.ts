import { type Type, vecType } from 'wesl/core';

/** The types of a composite's parts. An array's one stands for all of them. */
export function partTypes(type: Type): Type[] {
  if (type.kind === 'struct') return type.members.map((member) => member.type);
  if (type.kind === 'matrix') return [vecType(type.rows, type.elem)];
  return type.kind === 'array' || type.kind === 'vector' ? [type.elem] : [];
}

export function partCount(type: Type): number | undefined {
  if (type.kind === 'struct') return type.members.length;
  if (type.kind === 'matrix') return type.cols;
  return type.kind === 'vector' ? type.size : type.kind === 'array' ? type.count : undefined;
}
