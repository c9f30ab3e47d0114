import { type PointerType, type Type, alignmentOf } from '../tree/types';
import { infix, isMultipleOf } from './code';
import { type Location, offsetIn, unitOf } from './memory';
import type { Value } from './translation';
import type { Writer } from './writer';

// An NVIDIA card stops a kernel that touches an int, a double or a float4 at an address that is not a multiple of its size.
// Only a cast can lead to one, so a kernel without a doubtful cast has no checks.

function requireMultiple(writer: Writer, offset: string, factor: number, type: Type): void {
  if (isMultipleOf(offset, factor)) return;
  const kind = writer.translation.pass.message({ kind: 'misaligned', place: writer.place, type });
  const rest = infix(offset, '&', String(factor - 1));
  writer.block(`if ${infix(rest, '!=', '0')}`, () => writer.line(`begin_message(${kind}u, 0u);`));
}

/** A pointer that counts words cannot keep a part of one, so that is checked at the cast. */
export function checkCast(writer: Writer, { code }: Value, from: PointerType, to: PointerType): void {
  const [unit, alignment] = [unitOf(from), alignmentOf(to.to)];
  if (alignment <= alignmentOf(from.to)) return;
  if (unit < unitOf(to)) requireMultiple(writer, code, 4, to.to);
  if (alignment > 4)
    writer.translation.learn(writer.translation, { mayMisalign: !isMultipleOf(code, alignment / unit) });
}

/** Before a whole object is read or written. */
export function checkAccess(writer: Writer, location: Location, type: Type): void {
  const isOwn = [...(location.pointer.targets ?? [])].every(({ space }) => space === 'local');
  if (writer.translation.mayMisalign && alignmentOf(type) > 4 && !isOwn)
    requireMultiple(writer, offsetIn(location, 4), alignmentOf(type) / 4, type);
}
