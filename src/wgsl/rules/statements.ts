import type { AbstractElem, BinaryExpression, LoopElem } from 'wesl/core';
import { builtinCalled, calledFunction, nodesThroughCalls } from '../analysis/flow';
import { type Module, attributeNumbers, declarationUsedBy } from '../module';
import { BREAK, CONTINUE, NEXT, RETURN, behaviorOf } from '../syntax/behavior';
import { isLoop, walk } from '../syntax/tree';
import { isEntryPoint } from './declarations';
import { demand } from './demand';

// WGSL's rules for statements and expressions, as far as they need no types.

const ARITHMETIC = /^[-+*/%]$/;
const COMPARISON = /^([=!]=|[<>]=?)$/;
const SHIFT = /^(<<|>>)$/;
/** The built-in functions whose result, if they have one, may be dropped. */
const CALLED_FOR_EFFECT = /^(atomic[A-Z]\w*|\w+Barrier|textureStore)$/;
export const FRAGMENT_ONLY = /^(discard|(dpd[xy]|fwidth)(Coarse|Fine)?|textureSample(Bias|Compare)?)$/;

/** Whether an operand with the operator `inner` needs no parentheses. */
function mayNest(outer: string, inner: string, isLeft: boolean): boolean {
  if (outer === '&&' || outer === '||')
    return inner === outer || [ARITHMETIC, COMPARISON, SHIFT].some((kind) => kind.test(inner));
  if (COMPARISON.test(outer)) return ARITHMETIC.test(inner) || SHIFT.test(inner);
  return ARITHMETIC.test(outer) || (!SHIFT.test(outer) && inner === outer && isLeft);
}

function checkOperands(module: Module, { operator, left, right }: BinaryExpression): void {
  for (const operand of [left, right]) {
    if (operand.kind !== 'binary-expression') continue;
    const [outer, inner] = [operator.value, operand.operator.value];
    const message = `mixing '${inner}' and '${outer}' needs parentheses`;
    demand(module, mayNest(outer, inner, operand === left), operand, message);
  }
}

/** The `continuing` block cannot use a name whose declaration a `continue` may skip. */
function checkContinuing(module: Module, { body, continuing }: LoopElem): void {
  if (!continuing) return;
  demand(module, !(behaviorOf(continuing) & (CONTINUE | RETURN)), continuing, "'continuing' cannot continue or return");
  const plain = continuing.body.body.filter((each) => each.kind !== 'break' || !each.condition);
  const breaks = plain.some((each) => behaviorOf(each) & BREAK);
  demand(module, !breaks, continuing, "'continuing' is left by 'break if' only");
  const first = body.body.findIndex((each) => behaviorOf(each) & CONTINUE);
  const skipped: (AbstractElem | undefined)[] = first < 0 ? [] : body.body.slice(first);
  walk(continuing, (node) => {
    if (node.kind === 'ref' && skipped.includes(declarationUsedBy(module, node)))
      demand(module, false, node, `a 'continue' skips the declaration of '${node.ident.originalName}'`);
  });
}

export function checkStatements(module: Module, declaration: AbstractElem): void {
  const lastOfContinuing = new Set<AbstractElem | undefined>();
  walk(declaration, (node) => {
    if (node.kind === 'binary-expression') checkOperands(module, node);
    if (isLoop(node))
      demand(module, behaviorOf(node), node, "this loop has no way out: it needs a 'break' or a 'return'");
    if (node.kind === 'loop') checkContinuing(module, node);
    if (node.kind === 'continuing') lastOfContinuing.add(node.body.body.at(-1));
    if (node.kind === 'break' && node.condition)
      demand(module, lastOfContinuing.has(node), node, "'break if' must end a 'continuing' block");
    if (node.kind === 'switch') {
      const defaults = node.clauses.flatMap(({ selectors }) => selectors).filter((each) => each === 'default');
      demand(module, defaults.length === 1, node, "a 'switch' needs one 'default'");
    }
    if (node.kind === 'var' && node.template?.some(({ name }) => name !== 'function'))
      demand(module, false, node, 'a variable with an address space belongs outside functions');
    const fn = calledFunction(module, node);
    if (fn) demand(module, !isEntryPoint(fn), node as { start: number }, 'an entry point cannot be called');
    if (node.kind === 'call') {
      const callee = calledFunction(module, node.call);
      const droppable = callee
        ? !attributeNumbers(module, callee, 'must_use')
        : CALLED_FOR_EFFECT.test(builtinCalled(module, node.call));
      demand(module, droppable, node, 'the value of this call must be used');
    }
  });
  if (declaration.kind !== 'fn') return;
  const { name, body, returnType } = declaration;
  const fallsOff = returnType && behaviorOf(body) & NEXT;
  demand(module, !fallsOff, name, `'${name.ident.originalName}' can reach its end without a 'return'`);
  if (!attributeNumbers(module, declaration, 'compute')) return;
  for (const node of nodesThroughCalls(module, body)) {
    const used = node.kind === 'discard' ? node.kind : builtinCalled(module, node);
    if (!FRAGMENT_ONLY.test(used)) continue;
    const advice = used.startsWith('texture') ? ': use textureSampleLevel' : '';
    demand(module, false, node as { start: number }, `'${used}' cannot be used in a compute shader${advice}`);
  }
}
