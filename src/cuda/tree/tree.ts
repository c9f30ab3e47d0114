import type { Place } from '../../wgsl/source';
import { type Field, type FunctionType, type Type, sameType } from './types';

// The typed tree that both back ends read. Of C++, only C's core is left in it:
// - An expression has no side effects. Calls, assignments and increments are statements.
// - Every conversion is written out, and the operands of an operator have one type (but for a shift's).
// - References are pointers, and a struct is passed and returned through a pointer.
// - Templates, overloads, constructors, destructors, `switch` and `goto` have been resolved.

export interface Variable {
  name: string;
  type: Type;
  place: Place;
  /** `host` lasts for the whole program. `built-in` is `threadIdx` and its like. */
  storage: 'local' | 'host' | 'device' | 'constant' | 'managed' | 'shared' | 'dynamic-shared' | 'built-in';
  /** The compiler made it, to hold a value within an expression. */
  temporary?: boolean;
  /** It is more than an `extern` declaration. */
  defined?: boolean;
  addressTaken?: boolean;
  /** It is assigned to, apart from its declaration. */
  assigned?: boolean;
  /** Its first read, if nothing ever gives it a value. */
  readUnsetAt?: Place;
  /** The contents of a string literal. */
  bytes?: number[];
  /** The value of a `const` whose initialiser is constant. */
  constant?: bigint | number;
}

export type Expression = {
  type: Type;
  /** It has been through `std::move`. Only the checker minds. */
  expiring?: boolean;
  /** Of an argument: its value before other arguments were evaluated, for where it is passed by value. Likewise. */
  earlier?: Expression;
} & (
  | { kind: 'constant'; value: bigint | number }
  | { kind: 'function'; func: Func }
  // These three name an object. Where a value is needed, it is read.
  | { kind: 'variable'; variable: Variable }
  | { kind: 'dereference'; pointer: Expression }
  | { kind: 'member'; object: Expression; field: Field }
  | { kind: 'address'; of: Expression }
  /** `pointer + index`, in elements. */
  | { kind: 'offset'; pointer: Expression; index: Expression }
  | { kind: 'unary'; operator: '-' | '~' | '!'; operand: Expression }
  /** `&&` and `||` skip their right side as in C. The `-` of two pointers counts elements. */
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'conditional'; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'convert'; operand: Expression }
  /** A function of the library, such as `sqrt`, that only computes a value. */
  | { kind: 'math'; name: string; args: Expression[] }
);

export type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

/** The end of a block, of a loop, or of one turn of a loop. Only its identity matters. */
export interface Label {
  name: string;
}

export type Statement = { place: Place } & (
  | { kind: 'declare'; variable: Variable; value?: Expression }
  /** Of a scalar, or of all bytes of a struct or an array. */
  | { kind: 'assign'; target: Expression; value: Expression }
  | { kind: 'zero'; target: Expression }
  /** It declares `result`. */
  | { kind: 'call'; callee: Expression; args: Expression[]; result?: Variable }
  | { kind: 'if'; condition: Expression; yes: Statement[]; no: Statement[] }
  /** Each turn runs `test` and leaves unless `condition` holds, then `body`, then `step`. A `do` loop begins at `body`. */
  | {
      kind: 'loop';
      exit: Label;
      next: Label;
      start: Statement[];
      test: Statement[];
      condition: Expression;
      body: Statement[];
      step: Statement[];
      bodyFirst?: boolean;
    }
  /** Variables that are declared in it stay visible after it. */
  | { kind: 'block'; exit: Label; body: Statement[] }
  | { kind: 'jump'; to: Label }
  | { kind: 'return'; value?: Expression }
);

export type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

export interface Func {
  /** With its template arguments, if it has any. */
  name: string;
  place: Place;
  /** As it was declared. */
  type: FunctionType;
  space: 'host' | 'device' | 'both' | 'kernel';
  /** Where to put a struct that is returned, then `this`, then those that were declared. */
  parameters: Variable[];
  /** Of a kernel: the sides of the blocks of its first launch, where they are constants. */
  usualBlock?: [number, number, number];
  /** A function of the library that has none is built into a back end, under its name. */
  body?: Statement[];
  /** Why its body could not be checked. A back end that needs the function throws this. */
  refusal?: Error;
}

/** A template of a kernel, of which there can be instances that no host code asks for. */
export interface KernelTemplate {
  name: string;
  place: Place;
  parameters: { name: string; isType: boolean; hasDefault: boolean }[];
  /** The arguments of the first instance that the program itself makes. */
  usedWith?: (Type | bigint)[];
  /** The arguments with defaults in their gaps. Nothing if they do not fit. */
  complete(given: (Type | bigint | undefined)[]): (Type | bigint)[] | undefined;
  /** Throws a `KernelError` with the instance's first fault. */
  instantiate(args: (Type | bigint)[]): Func;
}

export interface Program {
  /** Calls `main` after the initialisers of global variables. Nothing if the file has no `main`. */
  start?: Func;
  kernels: Func[];
  kernelTemplates: KernelTemplate[];
  /** What gives the global variables their first values. */
  initialisers: Statement[];
  /** The functions whose address is used. A pointer to one is its index here, plus one. */
  pointedTo: Func[];
  globals: Variable[];
  /** It has managed or pinned memory, which the host and kernels take turns to use. */
  sharesMemory: boolean;
}

export function blocksOf(statement: Statement): Statement[][] {
  if (statement.kind === 'if') return [statement.yes, statement.no];
  if (statement.kind === 'loop') return [statement.start, statement.test, statement.body, statement.step];
  return statement.kind === 'block' ? [statement.body] : [];
}

/** Some statements, each followed by all that it holds. */
export function flattened(statements: Statement[]): Statement[] {
  return statements.flatMap((each) => [each, ...flattened(blocksOf(each).flat())]);
}

/** A statement's own expressions, without those of its blocks. */
export function expressionsOf(statement: Statement): Expression[] {
  if (statement.kind === 'call') return [statement.callee, ...statement.args];
  const { target, value, condition } = statement as Partial<Record<'target' | 'value' | 'condition', Expression>>;
  return [target, value, condition].filter((each) => each !== undefined);
}

export function operandsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'dereference':
      return [expression.pointer];
    case 'member':
      return [expression.object];
    case 'address':
      return [expression.of];
    case 'offset':
      return [expression.pointer, expression.index];
    case 'unary':
    case 'convert':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.condition, expression.yes, expression.no];
    case 'math':
      return expression.args;
    default:
      return [];
  }
}

/** An expression, followed by all that it is made of. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(partsOf)];
}

/** The variables that an expression names. */
export function variablesIn(expression: Expression): Variable[] {
  return partsOf(expression).flatMap((part) => (part.kind === 'variable' ? part.variable : []));
}

/** Whether two expressions are written alike. */
export function areAlike(a: Expression, b: Expression): boolean {
  const [first, second] = [a, b] as Partial<
    Record<'value' | 'func' | 'variable' | 'field' | 'operator' | 'name', unknown>
  >[];
  const details = ['value', 'func', 'variable', 'field', 'operator', 'name'] as const;
  return (
    a.kind === b.kind &&
    sameType(a.type, b.type) &&
    details.every((key) => first[key] === second[key]) &&
    operandsOf(a).every((operand, at) => areAlike(operand, operandsOf(b)[at]))
  );
}

/** Whether a variable lives in memory, and not in a register of its function. */
export function inMemory({ storage, addressTaken, type }: Variable): boolean {
  return storage !== 'local' || addressTaken === true || type.kind === 'array' || type.kind === 'struct';
}

/** The name of a `math` expression's function, without the `f` of its form for floats. */
export function mathName(name: string): string {
  return name === 'erf' || name === 'isinf' ? name : name.replace(/f$/, '');
}

/** The name under which a back end knows a function of the library that has no body. */
export function builtInName({ name }: Func): string {
  return name.split('<')[0];
}
