import type { Place } from '../../wgsl/source';
import type { Expression, Func } from '../tree/tree';
import type { Field, Struct, StructType, Type } from '../tree/types';

/** What stands between braces, before it is known what it initialises. */
export interface BracedList {
  kind: 'list';
  items: Operand[];
}

/** In a list, `.name = value` has a `designator`. */
export type Operand = (Expression | BracedList) & { designator?: string };
export type TemplateArgument = Type | bigint;

/** A function as the checker knows it. */
export interface Callable extends Func {
  kind: 'function';
  /** The type of `*this`, in a member function. */
  self?: Type;
  /** By parameter. Each checks its default argument where it is called. */
  defaults: ((() => Operand) | undefined)[];
  explicit?: boolean;
  constexpr?: boolean;
  deleted?: boolean;
  virtual?: boolean;
  /** It is declared `= 0`. */
  abstract?: boolean;
  /** A built-in function that only computes a value. */
  pure?: boolean;
  /** In an instance of a template, how closely the template fits. The closest wins a tie. */
  specificity?: number;
  /** Checks the body, if that is still to do. */
  define?(): void;
}

export interface TemplateParameter {
  name: string;
  /** Where the type of a value parameter is. A type parameter has none. */
  typeAt?: number;
  defaultAt?: number;
  /** It stands for any number of arguments. */
  pack: boolean;
}

export interface Template {
  parameters: TemplateParameter[];
  scope: Scope;
  /** Where the declaration starts. */
  at: number;
}

export interface FunctionTemplate {
  kind: 'template';
  isMember: boolean;
  /** Those of its first instance. */
  firstArguments?: TemplateArgument[];
  /** Nothing where the arguments do not fit. */
  instantiate(explicit: TemplateArgument[], args: Operand[]): Callable | undefined;
}

export type Overload = Callable | FunctionTemplate;

export interface TypeTemplate {
  kind: 'type-template';
  instantiate(args: TemplateArgument[], place: Place): Type;
  specialize(args: TemplateArgument[], place: Place, type: Type): void;
}

export type Entity =
  | { kind: 'type'; type: Type; members?: Scope }
  /** `owner` is the function that it is local to. */
  | { kind: 'value'; value: Expression; owner?: Func }
  | { kind: 'field'; field: Field; struct: Struct }
  | { kind: 'functions'; overloads: Overload[] }
  | { kind: 'namespace'; members: Scope }
  | { kind: 'constant-template'; instantiate(args: TemplateArgument[], place: Place): Expression }
  | { kind: 'pack'; of: 'types' | 'values'; members: Entity[] }
  | TypeTemplate;

/** What a struct has beside its layout. */
export interface ClassInfo {
  members: Scope;
  /** The real one may have members that this lacks. */
  inLibrary: boolean;
  constructors: Overload[];
  destructor?: Callable;
  conversions: Callable[];
  /** Each checks the initialiser that a field is declared with. */
  defaults: Map<Field, () => Operand>;
  /** In a class with virtual functions: its number, and the class whose field holds that in each object. */
  identity?: { number: number; root: StructType; field: Field };
  /** The template that it is an instance of. */
  origin?: { name: string; args: TemplateArgument[] };
}

export class Scope {
  readonly names = new Map<string, Entity>();
  /** What `struct Name` and `enum Name` find, even where a variable has the same name. */
  readonly tags = new Map<string, Type>();
  readonly usings = new Set<Scope>();
  /** The members of the class that this one inherits from. */
  base?: Scope;

  constructor(
    /** A `unit` holds what one of several source files keeps to itself. */
    readonly kind: 'library' | 'namespace' | 'unit' | 'class' | 'template' | 'block',
    readonly parent?: Scope,
    /** The struct whose members these are. */
    readonly owner?: StructType,
  ) {}

  /** Looks in this scope and the namespaces that it uses. The global scope uses the library. */
  findHere(name: string, seen = new Set<Scope>()): Entity | undefined {
    const own = this.names.get(name) ?? this.base?.findHere(name);
    if (!this.usings.size || (own && own.kind !== 'functions')) return own;
    seen.add(this);
    const used = [...this.usings].filter((scope) => !seen.has(scope)).map((scope) => scope.findHere(name, seen));
    const found = [own, ...used].filter((entity) => entity !== undefined);
    if (found[0]?.kind !== 'functions') return found[0];
    return { kind: 'functions', overloads: [...new Set(found.flatMap(overloadsOf))] };
  }

  /** `unit` is the source file that asks, whose own names come before the global ones. */
  find(name: string, unit?: Scope): Entity | undefined {
    return (unit?.parent === this ? unit : this).findHere(name) ?? this.parent?.find(name, unit);
  }

  findTag(name: string): Type | undefined {
    return [this, ...this.usings].find(({ tags }) => tags.has(name))?.tags.get(name) ?? this.parent?.findTag(name);
  }

  /** Where the names that are declared here go: past any scope of template parameters. */
  get home(): Scope {
    return this.kind === 'template' ? this.parent!.home : this;
  }

  /** Where a function or a variable goes that other source files can use. */
  get linked(): Scope {
    return this.kind === 'unit' ? this.parent! : this;
  }

  addOverload(name: string, overload: Overload): void {
    this.names.set(name, { kind: 'functions', overloads: [...overloadsOf(this.names.get(name)), overload] });
  }

  visibleNames(): string[] {
    const used = [...this.usings].flatMap((scope) => [...scope.names.keys()]);
    return [...this.names.keys(), ...used, ...(this.parent?.visibleNames() ?? [])];
  }
}

export function overloadsOf(entity: Entity | undefined): Overload[] {
  return entity?.kind === 'functions' ? entity.overloads : [];
}
