import type { Input, KernelIr, Operation, Register, Statement } from '../ir';
import type { Lifetimes } from './lifetimes';

// A register is *uniform* if every lane that reads it finds the same word. It is then computed and stored only once.
// Any other is *varying*. That spreads along the edges of a graph: from an operation's inputs to its results, from a
// condition to the statements that only some lanes run, and from those to the variables that they assign, if the
// other lanes may read them later.

/** A register, a statement or a list of statements that only some lanes may run, or an array of registers. */
type Node = object;

const ALWAYS_VARYING: Operation['kind'][] = ['atomic', 'combine', 'shuffle', 'ballot', 'elect'];

function inputVaries(input: Input, { workgroupSize, lanes, b }: KernelIr): boolean {
  if (input.name === 'local_invocation_id') return workgroupSize[input.axis] > 1;
  if (input.name === 'subgroup_id') return lanes > b;
  return input.name === 'local_invocation_index' || input.name === 'subgroup_invocation_id';
}

/** Where warps run `apart`, one may change memory or a variable before another reads it. */
export function varyingRegisters(kernel: KernelIr, { last, ends }: Lifetimes, apart: boolean): Set<Node> {
  if (kernel.lanes === 1) return new Set();
  const varying = new Set<Node>(kernel.inputs.filter((input) => inputVaries(input, kernel)).map(({ out }) => out));
  const edges = new Map<Node, Node[]>();
  const enclosing: (Statement | Statement[])[] = [];

  const spread = (from: Node, to: Node): void => {
    if (!edges.get(from)?.push(to)) edges.set(from, [to]);
  };
  const assign = (variable: Register): void => {
    if (apart) varying.add(variable);
    for (const construct of enclosing) if (ends.get(construct)! < last[variable.id]) spread(construct, variable);
  };
  const visitOperation = (operation: Operation): void => {
    const { inputs, outs } = operation;
    if (operation.kind === 'move') {
      outs.forEach((out, k) => spread(inputs[k], out));
      if (!operation.declares) outs.forEach(assign);
      return;
    }
    const changes = apart && operation.kind === 'load' && operation.region.writable;
    if (changes || ALWAYS_VARYING.includes(operation.kind)) varying.add(operation);
    for (const input of inputs) spread(input, operation);
    if ('offset' in operation) spread(operation.offset, operation);
    if (operation.kind === 'gather') for (const register of operation.array) spread(register, operation);
    if (operation.kind === 'scatter') operation.array.forEach(assign);
    for (const out of operation.kind === 'scatter' ? operation.array : outs) spread(operation, out);
  };
  const within = (construct: Statement | Statement[], statements: Statement[]): void => {
    enclosing.push(construct);
    statements.forEach(visit);
    enclosing.pop();
  };
  const visit = (statement: Statement): void => {
    switch (statement.kind) {
      case 'block':
        return statement.operations.forEach(visitOperation);
      case 'branch':
        for (const arm of statement.arms) {
          spread(statement.way, arm);
          within(arm, arm);
        }
        return;
      case 'loop':
        return within(statement, [...statement.head, ...statement.body]);
      case 'labelled':
        return within(statement, statement.body);
      case 'leave':
        return spread(statement.condition, enclosing.at(-1)!);
      case 'jump': {
        const target = enclosing.findLastIndex((each) => 'label' in each && each.label === statement.label);
        for (const between of enclosing.slice(target + 1)) spread(between, enclosing[target]);
      }
    }
  };

  kernel.body.forEach(visit);
  for (const node of varying) for (const next of edges.get(node) ?? []) varying.add(next);
  return varying;
}
