import { type Code, type FunctionBody, type Linked, type ValueType, list, unsigned } from './encoding';
import { type I32, type Operand, type Operands, type Value, type ValueOf, codeOf, int, valueOf } from './values';

// A function's body is a TypeScript function. The statements that it calls add themselves to the body being written.

const NO_RESULT = 0x40;
const END = 0x0b;

/** The end of a block, or the start of a loop. */
export interface Label {
  depth: number;
}

/** A local, or a place in memory. */
export type Cell<Type extends ValueType> = ValueOf<Type> & { set(value: Operand<Type>): void };

let current: FunctionBody & { params: number; depth: number };

export function emit(...code: Code[]): void {
  current.code.push(code);
}

function localAt<Type extends ValueType>(type: Type, index: number): Cell<Type> {
  const cell = valueOf(type, [0x20, unsigned(index)]) as Cell<Type>;
  cell.set = (value) => emit(codeOf(value), 0x21, unsigned(index));
  return cell;
}

/** Evaluates an expression now, and keeps its value in a new local. */
export function local(value: number): Cell<'i32'>;
export function local<Type extends ValueType>(value: Value<Type>): Cell<Type>;
export function local(given: Value | number): Value {
  const value = typeof given === 'number' ? int(given) : given;
  const index = current.params + current.locals.push(value.type) - 1;
  emit(value.code, 0x21, unsigned(index));
  return localAt(value.type, index);
}

function nested(opening: Code, body: (label: Label) => void): void {
  emit(opening, NO_RESULT);
  body({ depth: ++current.depth });
  current.depth--;
  emit(END);
}

export function block(body: (end: Label) => void): void {
  nested(0x02, body);
}

/** Runs once, and again only by a jump to its start. */
export function loop(body: (start: Label) => void): void {
  nested(0x03, body);
}

export function when(condition: I32, then: () => void, otherwise?: () => void): void {
  nested([condition.code, 0x04], () => {
    then();
    if (!otherwise) return;
    emit(0x05);
    otherwise();
  });
}

function distanceTo({ depth }: Label): Code {
  return unsigned(current.depth - depth);
}

export function jump(label: Label, condition?: I32): void {
  emit(condition ? [condition.code, 0x0d] : 0x0c, distanceTo(label));
}

/** Runs one of the cases. An index past their end runs the last. */
export function choose(index: I32, cases: (() => void)[]): void {
  block((end) => {
    const labels: Label[] = [];
    const open = (): void => {
      const body = cases[labels.length];
      if (!body) return emit(index.code, 0x0e, list(labels.map(distanceTo)), distanceTo(labels.at(-1)!));
      block((label) => {
        labels.push(label);
        open();
      });
      body();
      jump(end);
    };
    open();
  });
}

/** Runs `body` at least once, and again while it gives a true value. */
export function repeat(body: () => I32): void {
  loop((start) => jump(start, body()));
}

/** Counts from `from` up to `to`, which must lie a whole number of steps above it, and at least one. */
export function forRange(from: Operand<'i32'>, to: Operand<'i32'>, step: number, body: (at: I32) => void): void {
  const [at, end] = [local(int(from)), local(int(to))];
  repeat(() => {
    body(at);
    at.set(at.add(step));
    return at.ne(end);
  });
}

export function leave(result?: Value | number): void {
  emit(result === undefined ? [] : codeOf(result), 0x0f);
}

type Cells<Types extends readonly ValueType[]> = { [K in keyof Types]: Cell<Types[K]> };
type Returned<Result> = Result extends ValueType ? ValueOf<Result> : void;

/** Calling it writes a call: an expression if it has a result, and otherwise a statement. */
export interface Func<Params extends readonly ValueType[], Result> {
  (...operands: Operands<Params>): Returned<Result>;
  linked: Linked;
}

/** A function of a module. Without a body it is imported. The body is written only if a module needs it. */
export function func<const Params extends readonly ValueType[], Result extends ValueType | 'void'>(
  name: string,
  params: Params,
  returns: Result,
  body?: (...params: Cells<Params>) => Returned<Result>,
): Func<Params, Result> {
  const result = returns === 'void' ? undefined : (returns as ValueType);
  const write = (): FunctionBody => {
    current = { locals: [], code: [], params: params.length, depth: 0 };
    const value = body!(...(params.map(localAt) as Cells<Params>));
    emit(result ? (value as Value).code : [], END);
    return current;
  };
  const linked: Linked = { kind: 'function', name, params, result, write: body && write };
  const call = (...operands: Operands<Params>): Returned<Result> => {
    const code = [operands.map(codeOf), 0x10, linked];
    return (result ? valueOf(result, code) : emit(code)) as Returned<Result>;
  };
  return Object.assign(call, { linked });
}

/** A constant that a module is given when it is instantiated. */
export function importedGlobal<Type extends ValueType>(name: string, type: Type): ValueOf<Type> {
  return valueOf(type, [0x23, { kind: 'global', name, type }]);
}
