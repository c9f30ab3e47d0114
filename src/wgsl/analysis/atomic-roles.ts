import type { AbstractElem, FnElem, FunctionCallExpression } from 'wesl/core';
import { type Module, numberOf } from '../module';
import { childrenOf, isLoop, someNode, spaceOf } from '../syntax/tree';
import { type Flow, builtinCalled, calledFunction, conditionOf, isAtomicCall, nodesThroughCalls, rootOf } from './flow';
import { exitsOf, waitsOnAtomic } from './loops';

/**
 * What a call of an atomic function is for.
 * - `read`: a load whose value goes into the kernel's results.
 * - `peek`: a load that only steers the kernel, as in a wait, a retry or an early exit, or that follows a wait.
 * - `clear`: a store that follows no wait and no ticket.
 * - `swap`: any other store, or an exchange.
 * - `ticket`: an update whose old value is used.
 * - The name of its operation: an update whose old value is not used. Two of one name commute.
 */
export type AtomicRole = 'read' | 'peek' | 'clear' | 'swap' | 'ticket' | 'Add' | 'Min' | 'Max' | 'And' | 'Or' | 'Xor';

export function isLoad(role: AtomicRole): boolean {
  return role === 'read' || role === 'peek';
}

/** The call's name without `atomic`. Adding 0 is a way to load. */
function operationOf(module: Module, call: FunctionCallExpression): string {
  const name = builtinCalled(module, call).slice('atomic'.length).replace('Sub', 'Add');
  return /^(Add|Or|Xor)$/.test(name) && numberOf(module, call.arguments[1]) === 0 ? 'Load' : name;
}

/** The atomic calls that may come after a wait, or under a condition on a ticket. The kernel orders those itself. */
function orderedCalls(module: Module, flow: Flow, entry: FnElem, waits: Set<AbstractElem>): Set<AbstractElem> {
  const calls = new Set<AbstractElem>();
  /** For a function that is entered in each state, whether what follows its call is ordered. */
  const afterCall = { ordered: new Map<FnElem, boolean>(), unordered: new Map<FnElem, boolean>() };
  const onTicket = (condition: AbstractElem): boolean =>
    [...flow.sources([condition], { conditions: true })].some(
      (source) => isAtomicCall(module, source) && operationOf(module, source) !== 'Load',
    );
  let ordered = false;
  const visit = (node: AbstractElem): void => {
    const gate = !ordered && (node.kind === 'if' || node.kind === 'switch') && onTicket(conditionOf(node)!);
    ordered ||= gate || waits.has(node);
    childrenOf(node).forEach(visit);
    if (ordered && isAtomicCall(module, node)) calls.add(node);
    const fn = calledFunction(module, node);
    if (fn) {
      const known = ordered ? afterCall.ordered : afterCall.unordered;
      if (!known.has(fn)) {
        known.set(fn, ordered);
        visit(fn.body);
        known.set(fn, ordered);
      }
      ordered = known.get(fn)!;
    }
    if (!gate) return;
    // What follows is under the condition too where some invocations leave here, or where some have waited.
    ordered = someNode(node, (inner) => waits.has(inner) || /^(return|break|continue)$/.test(inner.kind));
  };
  visit(entry.body);
  return calls;
}

export function atomicRoles(module: Module, flow: Flow, entry: FnElem): Map<AbstractElem, AtomicRole> {
  const calls: FunctionCallExpression[] = [];
  const waits = new Set<AbstractElem>();
  const [results, conditions]: AbstractElem[][] = [[], []];
  for (const node of nodesThroughCalls(module, entry.body)) {
    if (isAtomicCall(module, node) && node.arguments.length) calls.push(node);
    if (isLoop(node) && waitsOnAtomic(module, flow, node)) waits.add(node);
    const condition = conditionOf(node);
    if (condition) conditions.push(condition);
    if (node.kind !== 'assign' || node.lhs.kind === 'phony') continue;
    const root = rootOf(module, node.lhs);
    const local = root?.kind === 'var' || (root?.kind === 'gvar' && spaceOf(root) !== 'storage');
    if (!local) results.push(node.lhs, node.rhs);
  }
  results.push(...calls.flatMap((call) => call.arguments));
  const kept = flow.sources(results);
  const steering = flow.sources(conditions);
  const awaited = flow.sources([...waits].flatMap(exitsOf), { conditions: true });
  const ordered = orderedCalls(module, flow, entry, waits);

  /** A stale value does no harm to a comparing exchange, nor to a minimum or the like of the same variable. */
  const isRetried = (load: FunctionCallExpression): boolean =>
    calls.some(
      (call) =>
        /^(Compare|Min|Max|And|Or)/.test(operationOf(module, call)) &&
        rootOf(module, call.arguments[0]) === rootOf(module, load.arguments[0]) &&
        flow.sources(call.arguments).has(load),
    );
  const roleOf = (call: FunctionCallExpression): AtomicRole => {
    const operation = operationOf(module, call);
    if (operation === 'Load')
      return kept.has(call) && !awaited.has(call) && !ordered.has(call) && !isRetried(call) ? 'read' : 'peek';
    if (operation === 'Store') return ordered.has(call) ? 'swap' : 'clear';
    if (operation.includes('Exchange')) return 'swap';
    return kept.has(call) || steering.has(call) ? 'ticket' : (operation as AtomicRole);
  };
  return new Map(calls.map((call) => [call, roleOf(call)]));
}
