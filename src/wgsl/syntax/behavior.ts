import type { Statement } from 'wesl/core';

/** The ways in which control may leave a statement, as WGSL's behavior analysis has them. */
export const [NEXT, BREAK, CONTINUE, RETURN] = [1, 2, 4, 8];

const known = new WeakMap<Statement, number>();

export function behaviorOfList(statements: Statement[]): number {
  return statements.reduce((ways, next) => (ways & NEXT ? (ways & ~NEXT) | behaviorOf(next) : ways), NEXT);
}

/** A `break` inside a loop or a switch leads to the statement after it. */
function caught(ways: number): number {
  return ways & BREAK ? (ways & ~BREAK) | NEXT : ways;
}

function workOut(node: Statement): number {
  switch (node.kind) {
    case 'block':
      return behaviorOfList(node.body);
    case 'if':
      return behaviorOf(node.body) | (node.else ? behaviorOf(node.else) : NEXT);
    case 'switch':
      return caught(node.clauses.reduce((ways, { body }) => ways | behaviorOf(body), 0));
    case 'for':
    case 'while':
      return caught((behaviorOf(node.body) | (node.condition ? BREAK : 0)) & (BREAK | RETURN));
    case 'loop': {
      const body = behaviorOfList(node.body.body.filter(({ kind }) => kind !== 'continuing'));
      const continuing = node.continuing && body & (NEXT | CONTINUE) ? behaviorOf(node.continuing) : 0;
      return caught((body | continuing) & (BREAK | RETURN));
    }
    case 'continuing':
      return behaviorOf(node.body) | (node.breakIf ? BREAK : 0);
    case 'break':
      return node.condition ? BREAK | NEXT : BREAK;
    case 'continue':
      return CONTINUE;
    case 'return':
      return RETURN;
    default:
      return NEXT;
  }
}

export function behaviorOf(node: Statement): number {
  if (!known.has(node)) known.set(node, workOut(node));
  return known.get(node)!;
}
