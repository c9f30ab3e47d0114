import type { Place } from '../../wgsl/source';
import { LIBRARY_FILE, type Token, fail } from '../syntax/tokens';
import { constantOf, named, rootOf } from '../tree/build';
import type { Expression, Func, Label, Statement, Variable } from '../tree/tree';
import { type Struct, type Type, unqualified } from '../tree/types';
import { Cursor } from './cursor';
import {
  type Callable,
  type ClassInfo,
  type Entity,
  type FunctionTemplate,
  type Operand,
  Scope,
  type Template,
} from './scope';

/** The rules of the grammar that earlier rules lead back to. */
export interface Grammar {
  assignment(context: Context): Expression;
  /** An expression or a braced list. */
  operand(context: Context): Operand;
  typeName(context: Context): Type;
  startsType(context: Context, orFunctionType?: boolean): boolean;
  /** From `struct`, `class`, `union` or `enum` on. */
  taggedType(context: Context): Type;
  declaration(context: Context): void;
  lambda(context: Context): Expression;
}

/** An object to destroy when its scope or its expression ends. */
export interface Cleanup {
  variable: Variable;
  run(): void;
}

export interface JumpTarget {
  label: Label;
  /** How many cleanups were due outside the statement that it ends. */
  cleanups: number;
}

/** The state of checking one function. */
export class Body {
  statements: Statement[] = [];
  cleanups: Cleanup[] = [];
  breakTo?: JumpTarget;
  continueTo?: JumpTarget;
  /** The `goto`s whose labels are still to come. */
  gotos: (JumpTarget & { token: Token; at: number })[] = [];
  /** Gives `*this`. */
  self?(): Expression;
  /** Where a struct that is returned goes. */
  returned?: Expression;
  /** In a lambda: the way to an object of the function around it. */
  capture?(object: Expression, owner: Func, name: string): Expression;

  constructor(readonly func?: Callable) {}
}

/**
 * C++ cannot be parsed without knowing its names, so one pass parses and checks. Each rule adds the side effects of
 * what it reads to `body.statements`. A template, or a body that is not needed yet, is a position to come back to.
 */
export class Context extends Cursor {
  readonly library = new Scope('library');
  readonly global = new Scope('namespace');
  /** By file name, in a program of several source files. */
  readonly units = new Map<string, Scope>();
  scope = this.library;
  /** Holds the initialisers of global variables. */
  readonly startUp = new Body();
  body = this.startUp;
  /** What an unbracketed `>` closes here, if it is not an operator. */
  angle?: 'template' | 'launch';
  /** A template's signature is being read with placeholders for its parameters. */
  inPattern = false;
  /** Some template has been instantiated with a pack, so `...` is worth looking for. */
  hasPacks = false;
  /** Where the expression starts whose value nobody needs. */
  discardedFrom?: number;
  statementPlace: Place;
  /** The user's line for which the library's code is being checked. */
  origin?: Place;
  readonly classes = new Map<Struct, ClassInfo>();
  /** The lengths of the array types that host code sizes at run time, as GCC allows. */
  readonly runTimeLengths = new Map<Type, Expression>();
  readonly typeIds = new Map<string, number>();
  readonly globals: Variable[] = [];
  readonly kernels: Func[] = [];
  readonly kernelTemplates: { name: Token; template: Template; overload: FunctionTemplate }[] = [];
  /** For each virtual function that is called, the function that chooses among its overriders. */
  readonly dispatchers = new Map<Callable, Callable>();
  /** The names from declarations that were passed over, each with the reason. */
  readonly setAside = new Map<string, Error>();
  readonly pointedTo = new Set<Func>();
  /** The functions that are needed, each with its first use. */
  readonly used = new Map<Callable, Place>();

  constructor(
    tokens: Token[],
    readonly grammar: Grammar,
  ) {
    super(tokens);
    this.global.usings.add(this.library);
    this.statementPlace = this.place;
  }

  get inLibrary(): boolean {
    return this.place.file === LIBRARY_FILE;
  }

  get userPlace(): Place {
    return (this.statementPlace.file === LIBRARY_FILE && this.origin) || this.statementPlace;
  }

  get onDevice(): boolean {
    return this.body.func?.space === 'device' || this.body.func?.space === 'kernel';
  }

  /** Runs `action` with some of the state changed. The position comes back only if it was changed too. */
  with<T>(
    changes: Partial<
      Pick<Context, 'at' | 'scope' | 'body' | 'angle' | 'inPattern' | 'discardedFrom' | 'origin' | 'statementPlace'>
    >,
    action: () => T,
  ): T {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, this[key as keyof typeof changes]]));
    Object.assign(this, changes);
    try {
      return action();
    } finally {
      Object.assign(this, before);
    }
  }

  /** A way to read from here, in this scope, at a later time. */
  later<T>(rule: (context: Context) => T): () => T {
    const { at, scope } = this;
    return () => this.with({ at, scope, angle: undefined }, () => rule(this));
  }

  /** Reports a fault of meaning, at the token that was read last. */
  refuse(message: string): never {
    fail(this.tokens[this.at - 1].place, message);
  }

  /** What a name means here. */
  find(name: string): Entity | undefined {
    return this.scope.find(name, this.units.get(this.place.file));
  }

  classOf(type: Type): ClassInfo | undefined {
    return type.kind === 'struct' ? this.classes.get(type.struct) : undefined;
  }

  use(func: Callable): void {
    if (!this.used.has(func)) this.used.set(func, this.userPlace);
  }

  emit(statement: Statement extends infer Each ? (Each extends Statement ? Omit<Each, 'place'> : never) : never): void {
    this.body.statements.push({ ...statement, place: this.statementPlace });
  }

  emitAll(statements: Statement[]): void {
    for (const statement of statements) this.body.statements.push(statement);
  }

  /** Holds back the statements that `action` emits. */
  collect<T>(action: () => T): [Statement[], T] {
    const { body } = this;
    const outer = body.statements;
    body.statements = [];
    try {
      const result = action();
      return [body.statements, result];
    } finally {
      body.statements = outer;
    }
  }

  /** For `sizeof` and `decltype`. */
  unevaluated<T>(action: () => T): T {
    return this.collect(() => this.withCleanups(action))[1];
  }

  /** Destroys what `action` creates, after it. */
  withCleanups<T>(action: () => T): T {
    const count = this.body.cleanups.length;
    const result = action();
    this.runCleanups(count);
    this.body.cleanups.length = count;
    return result;
  }

  /** Emits the cleanups but for the first `kept`, as a jump out of their scopes must. */
  runCleanups(kept: number, except?: Variable): void {
    for (const { variable, run } of this.body.cleanups.slice(kept).reverse()) if (variable !== except) run();
  }

  newTemporary(type: Type, name = 'temp'): Variable {
    return { name, type: unqualified(type), place: this.statementPlace, storage: 'local', temporary: true };
  }

  temporary(type: Type, value?: Expression, name?: string): Expression {
    const variable = this.newTemporary(type, name);
    this.emit({ kind: 'declare', variable, value });
    return named(variable);
  }

  /** A scalar's value as it is now, whatever later statements change. */
  snapshot(value: Expression, name?: string): Expression {
    return constantOf(value) === undefined ? this.temporary(value.type, value, name) : value;
  }

  assign(target: Expression, value: Expression): void {
    const root = rootOf(target);
    if (root) root.assigned = true;
    this.emit({ kind: 'assign', target, value });
  }

  emitIf(condition: Expression, yes: Statement[], no: Statement[] = []): void {
    const known = constantOf(condition);
    if (known === undefined) this.emit({ kind: 'if', condition, yes, no });
    else this.emitAll(known ? yes : no);
  }
}
