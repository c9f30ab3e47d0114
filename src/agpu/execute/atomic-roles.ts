import { type AtomicRole, isLoad } from '../../wgsl/analysis/atomic-roles';
import type { OperationOf, Region } from '../ir';
import { FIRST_ROLE } from '../runtime/histories';

/** The runtime numbers the roles in a region by their kinds of history. */
export function numberOfRole({ atomicRoles }: Region, role: AtomicRole): number {
  return [...atomicRoles].indexOf(role) + FIRST_ROLE;
}

export function roleNumbered({ atomicRoles }: Region, number: number): AtomicRole {
  return [...atomicRoles][number - FIRST_ROLE];
}

function isStore(role: AtomicRole): boolean {
  return role === 'clear' || role === 'swap';
}

function commute(a: AtomicRole, b: AtomicRole): boolean {
  return (isLoad(a) && isLoad(b)) || (a === b && a !== 'ticket' && !isStore(a));
}

/** Whether an access and an unordered one in another role may give different results. Two plain ones race instead. */
export function clashes({ role, isPlain }: OperationOf<'atomic'>, other: AtomicRole): boolean {
  return !commute(role, other) && !(isPlain && (isLoad(other) || other === 'clear'));
}

/** A result is read, or an atomic is cleared, while others still update it. */
export function isFault(a: AtomicRole, b: AtomicRole): boolean {
  return !isLoad(b) && (a === 'read' || (a === 'clear' && !isStore(b)));
}

export function verbOf(role: AtomicRole): string {
  return isLoad(role) ? 'reads' : role === 'clear' ? 'sets' : 'updates';
}
