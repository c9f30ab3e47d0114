import { LIBRARY_FILE } from '../syntax/tokens';
import { asBase } from '../tree/build';
import type { Expression } from '../tree/tree';
import { type Type, descent, isScalar, nameOf, sameType, withoutReference } from '../tree/types';
import type { Context } from './context';
import { RANK, inheritanceRank, isLvalue, qualificationRank, standardRank } from './conversions';
import type { Callable, Operand, Overload, TemplateArgument } from './scope';

export interface Call {
  overloads: Overload[];
  args: Operand[];
  /** What a member function is called on. */
  object?: Expression;
  templateArgs?: TemplateArgument[];
  /** Only C's own conversions may be applied to the arguments. */
  standardOnly?: boolean;
}

export interface Match {
  func: Callable;
  /** For the object, if there is one, and then for each argument. */
  ranks: number[];
}

/** The constructor that turns a value into a struct without being asked to. */
export function convertingConstructor(context: Context, value: Expression, to: Type): Callable | undefined {
  const overloads = context.classOf(to)?.constructors ?? [];
  const matches = matchesOf(context, { overloads, args: [value], standardOnly: true });
  return bestOf(
    context,
    matches.filter(({ func }) => !func.explicit),
  )?.func;
}

/** The `operator T()` of a struct that leads to a type, and the rank of what is then left to convert. */
export function conversionOperator(
  context: Context,
  from: Type,
  to: Type,
): { func: Callable; rank: number } | undefined {
  const ways = (context.classOf(from)?.conversions ?? []).flatMap((func) => {
    const type = withoutReference(func.type.result);
    const rank = sameType(type, to) ? RANK.exact : standardRank({ kind: 'constant', value: 1n, type }, to);
    return rank === undefined ? [] : [{ func, rank }];
  });
  return ways.sort((a, b) => a.rank - b.rank)[0];
}

export function rankOf(context: Context, operand: Operand, to: Type, standardOnly = false): number | undefined {
  const target = withoutReference(to);
  if (operand.kind !== 'list' && descent(target, operand.type) > 0) {
    const fits = rankOf(context, asBase(operand, target), to, standardOnly) !== undefined;
    return fits ? inheritanceRank(target, operand.type) : undefined;
  }
  if (to.kind === 'reference') {
    const lvalue = operand.kind !== 'list' && isLvalue(operand);
    const same = operand.kind !== 'list' && sameType(operand.type, to.to);
    if (to.rvalue) {
      const rank = lvalue && same ? undefined : rankOf(context, operand, to.to, standardOnly);
      // What a conversion makes is a temporary, which `T&&` fits better than `const T&`.
      return rank && rank - 0.01;
    }
    if (same && (lvalue || to.to.const)) return qualificationRank(operand.type, to.to);
    return to.to.const ? rankOf(context, operand, to.to, standardOnly) : undefined;
  }
  if (operand.kind === 'list') {
    if (isScalar(to)) return operand.items.length > 1 ? undefined : RANK.conversion;
    const info = context.classOf(to);
    if (info?.origin?.name !== 'initializer_list') return standardOnly ? undefined : RANK.user;
    const fits = operand.items.every((item) => rankOf(context, item, info.origin!.args[0] as Type) !== undefined);
    return fits ? RANK.exact : undefined;
  }
  if (to.kind === 'struct' && sameType(operand.type, to)) return RANK.exact;
  const standard = standardRank(operand, to);
  if (standard !== undefined || standardOnly) return standard;
  if (convertingConstructor(context, operand, to)) return RANK.user;
  const way = conversionOperator(context, operand.type, to);
  return way && !way.func.explicit ? RANK.user + way.rank : undefined;
}

export function matchesOf(context: Context, { overloads, args, object, templateArgs, standardOnly }: Call): Match[] {
  return overloads.flatMap((overload) => {
    if (templateArgs && overload.kind !== 'template') return [];
    const func = overload.kind === 'template' ? overload.instantiate(templateArgs ?? [], args) : overload;
    if (!func) return [];
    const { parameters, variadic } = func.type;
    if (args.length > parameters.length ? !variadic : args.length < parameters.length && !func.defaults[args.length])
      return [];
    const ranks = args.map((arg, index) =>
      index < parameters.length ? rankOf(context, arg, parameters[index], standardOnly) : RANK.variadic,
    );
    if (object) ranks.unshift(func.self ? qualificationRank(object.type, func.self) : RANK.exact);
    return ranks.includes(undefined) ? [] : [{ func, ranks: ranks as number[] }];
  });
}

function isBetter(a: Match, b: Match): boolean {
  if (a.ranks.some((rank, index) => rank > b.ranks[index])) return false;
  if (a.ranks.some((rank, index) => rank < b.ranks[index])) return true;
  const [ours, theirs] = [a, b].map(({ func }) => func.place.file === LIBRARY_FILE);
  if (ours !== theirs) return theirs;
  return (a.func.specificity ?? Infinity) > (b.func.specificity ?? Infinity);
}

/** Among the library's own overloads, the one that is declared first settles a doubt, as for `sqrt` of an integer. */
export function bestOf(context: Context, matches: Match[]): Match | undefined {
  const unbeaten = matches.filter((match) => !matches.some((other) => isBetter(other, match)));
  const [first, second] = unbeaten;
  if (second && unbeaten.some(({ func }) => func.place.file !== LIBRARY_FILE)) {
    const [a, b] = [first, second].map(({ func }) => func.type.parameters.map(nameOf).join(', '));
    context.refuse(`This call of '${first.func.name}' fits both (${a}) and (${b}). Cast an argument to choose.`);
  }
  return first;
}

export function describeOperand(operand: Operand): string {
  return operand.kind === 'list' ? '{…}' : nameOf(operand.type);
}

/** The function that a call means, or an error that says why there is none. */
export function resolve(context: Context, name: string, call: Call): Callable {
  const matches = matchesOf(context, call);
  // A program's own `min` for the host does not hide CUDA's from its kernels.
  const callable = matches.filter(({ func }) => !context.onDevice || func.space !== 'host' || func.constexpr);
  const best = bestOf(context, callable.length ? callable : matches);
  if (best) return best.func;
  const { overloads, args } = call;
  const [only] = overloads;
  if (overloads.length === 1 && only.kind === 'function') {
    const { parameters } = only.type;
    const wrong = args.findIndex(
      (arg, at) => at < parameters.length && rankOf(context, arg, parameters[at]) === undefined,
    );
    if (args.length !== parameters.length && (wrong < 0 || !only.defaults.some(Boolean)))
      context.refuse(
        `'${name}' takes ${parameters.length} argument${parameters.length === 1 ? '' : 's'}, not ${args.length}.`,
      );
    if (wrong >= 0) {
      const [wanted, given] = [nameOf(parameters[wrong]), describeOperand(args[wrong])];
      context.refuse(`Argument ${wrong + 1} of '${name}' must be ${wanted}, not ${given}.`);
    }
  }
  return context.refuse(`'${name}' cannot be called with (${args.map(describeOperand).join(', ')}).`);
}
