import {
  type AbstractElem,
  type ExpressionElem,
  type FnElem,
  type FunctionCallExpression,
  type HasAttributes,
  type Statement,
  type Type,
  typeOfDecl,
  typeOfExpr,
} from 'wesl/core';
import { type Module, attributeNumbers, builtinName, declarationUsedBy } from '../module';
import { NEXT, RETURN, behaviorOf } from '../syntax/behavior';
import type { LoopStatement } from '../syntax/tree';
import { builtinCalled, calledFunction } from './flow';

// WGSL's uniformity analysis. Each function is worked through once, with loops repeated until nothing changes.

/** What a value, or the fact that a statement is reached, depends on: a bit for each of these. */
type Causes = bigint;
const [UNIFORM, INVOCATION, CALLER] = [0n, 1n, 2n];
const parameterBit = (index: number): Causes => 4n << BigInt(2 * index);
/** For a pointer, what it points to. */
const contentsBit = (index: number): Causes => 8n << BigInt(2 * index);

/** The invocations that must agree: barriers need a whole workgroup, and subgroup operations a subgroup. */
export type UniformityScope = 'workgroup' | 'subgroup';

export const BARRIER = /^(\w+Barrier|workgroupUniformLoad)$/;
export const SUBGROUP_OPERATION = /^(subgroup|quad)[A-Z]/;
const SAME_IN_SUBGROUP = /^subgroup(Add|All|And|Any|Ballot|Broadcast|BroadcastFirst|Max|Min|Mul|Or|Xor)$/;
const UNIFORM_INPUT = /^(workgroup_id|workgroup_index|num_workgroups|subgroup_size|num_subgroups)$/;

type Variables = Map<AbstractElem, Causes>;

/** A variable or a part of one, and what the choice of that part depends on. */
interface View {
  root?: AbstractElem;
  whole: boolean;
  address: Causes;
}

/** The variables at each jump to the end of a loop or a switch, and to the end of a loop's turn. */
interface Jumps {
  break: Variables[];
  continue: Variables[];
}

function merge(all: Variables[]): Variables {
  const merged: Variables = new Map();
  for (const variables of all)
    for (const [variable, causes] of variables) merged.set(variable, causes | (merged.get(variable) ?? UNIFORM));
  return merged;
}

class FunctionAnalysis {
  /** For each call of a collective built-in, here or in a function called from here, what must be uniform for it. */
  readonly needs = new Map<FunctionCallExpression, Causes>();
  result = UNIFORM;
  /** For each pointer parameter, what its contents depend on afterwards. */
  readonly contents: Causes[] = [];
  private variables: Variables = new Map();
  private readonly pointers = new Map<AbstractElem, View>();
  private readonly loopStarts = new Map<Statement, { variables: Variables; flow: Causes }>();

  constructor(
    private readonly module: Module,
    private readonly fn: FnElem,
    private readonly scope: UniformityScope,
    private readonly analysisOf: (fn: FnElem) => FunctionAnalysis,
  ) {
    fn.params.forEach((param, index) => {
      const type = typeOfDecl(param.name.decl.ident, module.types);
      if (type.kind === 'ptr') this.pointers.set(param, { root: param, whole: true, address: parameterBit(index) });
      const input =
        this.differsByInvocation(param, type) && attributeNumbers(module, fn, 'compute') ? INVOCATION : UNIFORM;
      this.variables.set(param, type.kind === 'ptr' ? contentsBit(index) : parameterBit(index) | input);
    });
    this.statement(fn.body, CALLER, { break: [], continue: [] });
    if (behaviorOf(fn.body) & NEXT) this.leave();
  }

  private differsByInvocation(declaration: HasAttributes, type: Type): boolean {
    if (type.kind === 'struct')
      return type.members.some((member, k) => this.differsByInvocation(type.structElem?.members[k] ?? {}, member.type));
    const name = builtinName(declaration);
    return !!name && !UNIFORM_INPUT.test(name) && !(name === 'subgroup_id' && this.scope === 'subgroup');
  }

  private leave(): void {
    this.fn.params.forEach((param, index) => {
      this.contents[index] = (this.contents[index] ?? UNIFORM) | this.variables.get(param)!;
    });
  }

  private need(call: FunctionCallExpression, causes: Causes): void {
    this.needs.set(call, causes | (this.needs.get(call) ?? UNIFORM));
  }

  private view(node: ExpressionElem, flow: Causes): View {
    switch (node.kind) {
      case 'ref': {
        const root = declarationUsedBy(this.module, node);
        const view = (root && this.pointers.get(root)) ?? { root, whole: true, address: UNIFORM };
        return { ...view, address: view.address | flow };
      }
      case 'parenthesized-expression':
        return this.view(node.expression, flow);
      case 'unary-expression':
        if (node.operator.value === '&' || node.operator.value === '*') return this.view(node.expression, flow);
        return { whole: false, address: this.value(node.expression, flow) };
      case 'component-member-expression':
        return { ...this.view(node.base, flow), whole: false };
      case 'component-expression': {
        const { root, address } = this.view(node.base, flow);
        return { root, whole: false, address: address | this.value(node.access, flow) };
      }
      case 'binary-expression': {
        const left = this.value(node.left, flow);
        const skips = node.operator.value === '&&' || node.operator.value === '||';
        return { whole: false, address: left | this.value(node.right, skips ? left : flow) };
      }
      case 'call-expression':
        return { whole: false, address: this.call(node, flow) };
      default:
        return { whole: false, address: flow };
    }
  }

  private contentsOf({ root }: View): Causes {
    if (root?.kind === 'gvar') {
      const [space, mode] = (root.template ?? []).map(({ name }) => name);
      return space === 'private' || space === 'workgroup' || mode === 'read_write' ? INVOCATION : UNIFORM;
    }
    const type = root?.kind === 'param' ? typeOfDecl(root.name.decl.ident, this.module.types) : undefined;
    if (type?.kind === 'ptr' && type.space !== 'function')
      return type.space === 'private' || type.space === 'workgroup' || type.access === 'read_write'
        ? INVOCATION
        : UNIFORM;
    return (root && this.variables.get(root)) ?? UNIFORM;
  }

  private value(node: ExpressionElem, flow: Causes): Causes {
    const view = this.view(node, flow);
    return view.address | this.contentsOf(view);
  }

  private assign({ root, whole, address }: View, causes: Causes): void {
    if (!root || !this.variables.has(root)) return;
    this.variables.set(root, address | causes | (whole ? UNIFORM : this.variables.get(root)!));
  }

  private call(node: FunctionCallExpression, flow: Causes): Causes {
    const args = node.arguments.map((argument) => {
      const view = this.view(argument, flow);
      const isPointer = typeOfExpr(argument, this.module.types).kind === 'ptr';
      const contents = view.address | this.contentsOf(view);
      return { view, isPointer, contents, value: isPointer ? view.address : contents };
    });
    const fn = calledFunction(this.module, node);
    if (!fn) return this.builtin(node, flow, args);
    const callee = this.analysisOf(fn);
    const here = (causes: Causes): Causes =>
      args.reduce(
        (sum, { value, contents }, k) =>
          sum | (causes & parameterBit(k) ? value : UNIFORM) | (causes & contentsBit(k) ? contents : UNIFORM),
        (causes & INVOCATION) | (causes & CALLER ? flow : UNIFORM),
      );
    for (const [call, causes] of callee.needs) this.need(call, here(causes));
    args.forEach(({ view, isPointer }, k) => isPointer && this.assign(view, here(callee.contents[k] ?? UNIFORM)));
    return flow | here(callee.result);
  }

  private builtin(node: FunctionCallExpression, flow: Causes, args: { value: Causes }[]): Causes {
    const name = builtinCalled(this.module, node);
    const all = args.reduce((sum, { value }) => sum | value, flow);
    if (BARRIER.test(name) && this.scope === 'workgroup') this.need(node, all);
    if (SUBGROUP_OPERATION.test(name)) {
      if (this.scope === 'workgroup') return INVOCATION;
      this.need(node, flow | (/Shuffle(Up|Down|Xor)/.test(name) ? (args[1]?.value ?? UNIFORM) : UNIFORM));
      return SAME_IN_SUBGROUP.test(name) ? flow : INVOCATION;
    }
    const source =
      name === 'textureLoad' && node.arguments.length ? typeOfExpr(node.arguments[0], this.module.types) : undefined;
    const mayChange = source?.kind === 'texture' && source.access === 'read_write';
    return mayChange || /^atomic[A-Z]/.test(name) ? INVOCATION : all;
  }

  /** Gives what reaching the end of the statements depends on. */
  private statements(nodes: Statement[], flow: Causes, jumps: Jumps): Causes {
    for (const node of nodes) {
      flow = this.statement(node, flow, jumps);
      if (!(behaviorOf(node) & NEXT)) break;
    }
    return flow;
  }

  /** The arms of an `if` or a `switch`. If all go on to the next statement, the invocations meet again there. */
  private arms(node: Statement, arms: (Statement | undefined)[], choice: Causes, flow: Causes, jumps: Jumps): Causes {
    const before = this.variables;
    const ends: Variables[] = [];
    let after = UNIFORM;
    for (const arm of arms) {
      this.variables = new Map(before);
      after |= arm ? this.statement(arm, choice, node.kind === 'switch' ? { ...jumps, break: ends } : jumps) : choice;
      if (!arm || behaviorOf(arm) & NEXT) ends.push(this.variables);
    }
    this.variables = merge(ends.length ? ends : [before]);
    return behaviorOf(node) === NEXT ? flow : after;
  }

  private loop(node: LoopStatement, flow: Causes, outer: Jumps): Causes {
    if (node.kind === 'for' && node.init) this.statement(node.init, flow, outer);
    const body = node.body.body.filter(({ kind }) => kind !== 'continuing');
    const continuing = node.kind === 'loop' ? node.continuing : node.kind === 'for' ? node.update : undefined;
    // An outer loop brings this one round again. Beginning where it ended keeps the work from multiplying.
    const earlier = this.loopStarts.get(node);
    let start = {
      variables: merge([this.variables, earlier?.variables ?? new Map()]),
      flow: flow | (earlier?.flow ?? UNIFORM),
    };
    for (;;) {
      const jumps: Jumps = { break: [], continue: [] };
      this.variables = new Map(start.variables);
      let end = start.flow;
      if (node.kind !== 'loop' && node.condition) {
        end = this.value(node.condition, end);
        jumps.break.push(new Map(this.variables));
      }
      end = this.statements(body, end, jumps);
      if (body.every((each) => behaviorOf(each) & NEXT)) jumps.continue.push(this.variables);
      let next = start;
      if (jumps.continue.length) {
        this.variables = merge(jumps.continue);
        if (continuing) end = this.statement(continuing, end, jumps);
        next = { variables: merge([start.variables, this.variables]), flow: start.flow | end };
      }
      const settled = [...start.variables].every(([variable, causes]) => next.variables.get(variable) === causes);
      if (settled && next.flow === start.flow) {
        this.loopStarts.set(node, start);
        this.variables = merge(jumps.break.length ? jumps.break : [start.variables]);
        return behaviorOf(node) & RETURN ? end : flow;
      }
      start = next;
    }
  }

  private statement(node: Statement, flow: Causes, jumps: Jumps): Causes {
    switch (node.kind) {
      case 'block':
        return this.statements(node.body, flow, jumps);
      case 'if':
        return this.arms(node, [node.body, node.else], this.value(node.condition, flow), flow, jumps);
      case 'switch': {
        const arms = node.clauses.map(({ body }) => body);
        return this.arms(node, arms, this.value(node.selector, flow), flow, jumps);
      }
      case 'for':
      case 'while':
      case 'loop':
        return this.loop(node, flow, jumps);
      case 'continuing': {
        const end = this.statement(node.body, flow, jumps);
        return node.breakIf ? this.statement({ ...node, kind: 'break', condition: node.breakIf }, end, jumps) : end;
      }
      case 'break':
      case 'continue': {
        const after = node.kind === 'break' && node.condition ? this.value(node.condition, flow) : flow;
        jumps[node.kind].push(new Map(this.variables));
        return after;
      }
      case 'return':
        if (node.value) this.result |= this.value(node.value, flow);
        this.leave();
        break;
      case 'let':
      case 'var':
        if (node.init && typeOfExpr(node.init, this.module.types).kind === 'ptr')
          this.pointers.set(node, this.view(node.init, flow));
        else this.variables.set(node, node.init ? this.value(node.init, flow) : flow);
        break;
      case 'assign': {
        const target = node.lhs.kind === 'phony' ? undefined : this.view(node.lhs, flow);
        const causes = this.value(node.rhs, flow);
        if (target) this.assign({ ...target, whole: target.whole && node.op.value === '=' }, causes);
        break;
      }
      case 'increment':
      case 'decrement':
        this.assign({ ...this.view(node.target, flow), whole: false }, flow);
        break;
      case 'call':
        this.call(node.call, flow);
        break;
    }
    return flow;
  }
}

/** The first collective operation that not all invocations of its scope can be shown to reach. No function may recurse. */
export function findNonUniformCall(module: Module, scope: UniformityScope): FunctionCallExpression | undefined {
  const analyses = new Map<FnElem, FunctionAnalysis>();
  const analysisOf = (fn: FnElem): FunctionAnalysis => {
    if (!analyses.has(fn)) analyses.set(fn, new FunctionAnalysis(module, fn, scope, analysisOf));
    return analyses.get(fn)!;
  };
  for (const fn of module.declarations) {
    if (fn.kind !== 'fn') continue;
    for (const [call, causes] of analysisOf(fn).needs) if (causes & INVOCATION) return call;
  }
  return undefined;
}
