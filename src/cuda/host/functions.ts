import type { Code, Linked } from '../../wasm/encoding';
import {
  type Label as WasmLabel,
  block,
  emit,
  forRange,
  func as wasmFunction,
  jump,
  loop,
  when,
} from '../../wasm/statements';
import { I32, valueOf } from '../../wasm/values';
import type { Place } from '../../wgsl/source';
import { fail } from '../syntax/tokens';
import { named } from '../tree/build';
import { type Expression, type Func, type Label, type Statement, type StatementOf, builtInName } from '../tree/tree';
import { type FunctionType, type PointerType, isScalar, sizeOf } from '../tree/types';
import { inlineAccessors } from './accessors';
import { Expressions } from './expressions';
import { Frame, Register, control, setControl, word } from './frame';
import {
  CALL,
  DROP,
  UNREACHABLE,
  IS_ZERO,
  type Scalar,
  constant,
  copyBytes,
  either,
  load,
  operate,
  scalarOf,
  store,
  zeroBytes,
} from './instructions';
import { VARIADIC, VARIADIC_KINDS } from './layout';
import type { Linker } from './linker';
import { asStrided } from './strided-loops';
import { TURNS_AT_ONCE, UncheckedTurns } from './unchecked-turns';

// A browser cannot block, so a program waits by returning from all its calls, each of which saves its locals and the
// number of the point at which it stopped. To go on it is called again, and each function skips ahead to that point.

/** A piece of a function, with the number of waiting points in it. */
interface Part {
  points: number;
  write(): void;
}

/** A loop that cannot wait takes many turns for each tick. This is a guess between a short loop and a long one. */
const FUEL_FOR_MANY_TURNS = 32;

const test = (code: Code): I32 => new I32(code);

function resultOf({ result }: FunctionType): Scalar | undefined {
  return result.kind === 'void' || result.kind === 'struct' ? undefined : scalarOf(result);
}

class FunctionWriter {
  private readonly body: Statement[];
  private readonly frame: Frame;
  private readonly expressions: Expressions;
  /** The point to skip ahead to, or 0. */
  private readonly resume = new Register('i32');
  private readonly result?: Register;
  private readonly labels = new Map<Label, WasmLabel>();
  private points = 0;
  private unwind!: WasmLabel;
  private done!: WasmLabel;

  constructor(
    private readonly linker: Linker,
    private readonly func: Func,
    parameters: Register[],
  ) {
    this.body = inlineAccessors(func.body!);
    this.frame = new Frame(linker, { ...func, body: this.body }, parameters);
    this.expressions = new Expressions(linker, this.frame);
    const result = resultOf(func.type);
    this.result = result && new Register(result);
  }

  /** Gives the code of the result. */
  write(): Code {
    const { frame, func, linker } = this;
    const saved = [...frame.saved, this.resume];
    const moveTop = (operator: string): Code =>
      setControl('saved', operate('i32', operator, control('saved'), word(8 * saved.length)));
    const waits = linker.mayWait(func);
    const restore = (): void =>
      emit(
        moveTop('-'),
        saved.map((each, at) => each.set(load(each.scalar, control('saved'), 8 * at))),
      );
    if (waits) when(test(control('state')), restore, () => frame.enter());
    else frame.enter();
    block((end) => {
      block((unwind) => {
        this.unwind = unwind;
        block((done) => {
          this.done = done;
          this.sequence([...(waits ? [this.tick(func.place)] : []), ...this.partsOf(this.body)]);
        });
        frame.leave();
        jump(end);
      });
      if (waits)
        emit(
          saved.map((each, at) => store(each.scalar, control('saved'), each.get, 8 * at)),
          moveTop('+'),
        );
    });
    return this.result?.get ?? [];
  }

  private partsOf(statements: Statement[]): Part[] {
    return statements.map((statement) => ({
      points: this.linker.waitingPoints(statement),
      write: () => this.statement(statement),
    }));
  }

  /** Points are numbered in order, so a part runs if the point to skip to is not past it. */
  private sequence(parts: Part[]): void {
    const lastWaiting = parts.findLastIndex(({ points }) => points);
    for (let start = 0, end = 1; start < parts.length; start = end++) {
      const { points } = parts[start];
      while (!points && parts[end]?.points === 0) end++;
      const write = (): void => parts.slice(start, end).forEach((part) => part.write());
      if (start >= lastWaiting) write();
      else when(test(operate('i32', '<=u', this.resume.get, word(points && this.points + points))), write);
    }
  }

  /** Follows a call within which the program may have begun to wait. */
  private waitingPoint(): void {
    emit(this.resume.set(word(++this.points)));
    jump(this.unwind, test(control('state')));
    emit(this.resume.set(word(0)));
  }

  /** Now and then lets the runtime look at the clock, and give the page a turn. */
  private tick(place: Place, cost = 1): Part {
    const write = (): void => {
      emit(setControl('fuel', operate('i32', '-', control('fuel'), word(cost))));
      when(test(operate('i32', '<', control('fuel'), word(0))), () => {
        emit(this.linker.markSite(place), CALL, this.linker.imported('__tick', []));
        this.waitingPoint();
      });
    };
    return { points: 1, write };
  }

  private assign(target: Expression, value: Code): void {
    const register = this.expressions.registerOf(target);
    if (register) emit(register.set(value));
    if (register && !this.expressions.probed.has(target)) return;
    const { address, offset } = this.expressions.locate(target, true);
    emit(store(target.type, address, register?.get ?? value, offset));
  }

  private passVariadic(args: Expression[]): Code {
    if (args.length > VARIADIC.maxCount)
      fail(this.expressions.place, `A call can have at most ${VARIADIC.maxCount} arguments.`);
    const slots = args.map((arg, index) => {
      const { type } = arg;
      const kind =
        type.kind === 'pointer' ? 'pointer' : type.kind === 'float' ? 'double' : sizeOf(type) === 8 ? 'long' : 'int';
      const slot = word(VARIADIC.start + index * VARIADIC.slotBytes);
      return [
        store(type, slot, this.expressions.value(arg)),
        store('i32', slot, word(VARIADIC_KINDS.indexOf(kind)), 8),
      ];
    });
    return [slots, setControl('variadicCount', word(args.length))];
  }

  private call({ callee, args: given, result, place }: StatementOf<'call'>, waits: boolean): void {
    const { linker, expressions, resume } = this;
    const type = (callee.type as PointerType).to as FunctionType;
    const declared = callee.kind === 'function' && callee.func.body ? callee.func.parameters.length : undefined;
    const args = type.variadic ? given.slice(0, declared ?? type.parameters.length) : given;
    const [scalars, returned] = [args.map((arg) => scalarOf(arg.type)), resultOf(type)];
    const invoke = (func: Func): Code => {
      const linked: Linked = func.body ? linker.link(func) : linker.imported(builtInName(func), scalars, returned);
      const before = [
        type.variadic ? this.passVariadic(given.slice(args.length)) : [],
        linker.markSite(place, !result),
      ];
      const fresh = [before, args.map((arg) => expressions.value(arg)), CALL, linked];
      // A function that is rewound ignores its arguments.
      return waits
        ? either(returned, resume.get, [scalars.map((scalar) => constant(scalar, 0)), CALL, linked], fresh)
        : fresh;
    };
    const nowhere = [linker.markSite(place), CALL, linker.imported('__stray_call', []), UNREACHABLE];
    const code =
      callee.kind === 'function'
        ? invoke(callee.func)
        : linker.candidates(type).reduce((others: Code, func) => {
            const chosen = operate(
              'i64',
              '==',
              expressions.value(callee),
              expressions.value({ ...callee, kind: 'function', func }),
            );
            return either(returned, chosen, invoke(func), others);
          }, nowhere);
    if (result) this.assign(named(result), code);
    else emit(code, returned ? DROP : []);
    if (waits) this.waitingPoint();
  }

  private condition(expression: Expression, place: Place): Code {
    this.expressions.place = place;
    return this.expressions.value(expression);
  }

  private branch({ condition, yes, no, place }: StatementOf<'if'>): void {
    const [first, second] = [this.partsOf(yes), this.partsOf(no)];
    const lastOfFirst = first.reduce((sum, { points }) => sum + points, this.points);
    const holds = this.condition(condition, place);
    const waits = [...first, ...second].some(({ points }) => points);
    const taken = waits
      ? either('i32', this.resume.get, operate('i32', '<=u', this.resume.get, word(lastOfFirst)), holds)
      : holds;
    when(
      test(taken),
      () => this.sequence(first),
      () => this.sequence(second),
    );
  }

  private labelled(label: Label, parts: Part[]): Part {
    const write = (): void =>
      block((end) => {
        this.labels.set(label, end);
        this.sequence(parts);
      });
    return { points: parts.reduce((sum, { points }) => sum + points, 0), write };
  }

  private loop(statement: StatementOf<'loop'>): void {
    const { exit, next, condition, place, bodyFirst } = statement;
    const leave = (): void => jump(this.labels.get(exit)!, test([this.condition(condition, place), IS_ZERO]));
    const testing = [...this.partsOf(statement.test), { points: 0, write: leave }];
    const working = [this.labelled(next, this.partsOf(statement.body)), ...this.partsOf(statement.step)];
    const turn = bodyFirst ? [...working, ...testing] : [...testing, ...working];
    const points = turn.reduce((sum, part) => sum + part.points, 0);
    const write = (): void =>
      loop((top) => {
        this.sequence(points ? [this.tick(place), ...turn] : [this.tick(place, FUEL_FOR_MANY_TURNS)]);
        if (!points) {
          const strided = asStrided(statement);
          if (strided)
            new UncheckedTurns(strided, this.expressions, this.frame).write(top, () => this.sequence(working));
          forRange(0, TURNS_AT_ONCE, 1, () => this.sequence(turn));
        }
        jump(top);
      });
    this.labelled(exit, [...this.partsOf(statement.start), { points: points + 1, write }]).write();
  }

  private statement(statement: Statement): void {
    const { expressions } = this;
    expressions.place = statement.place;
    switch (statement.kind) {
      case 'declare':
        if (statement.variable.readUnsetAt) this.linker.unset.add(statement.variable);
        return statement.value && this.assign(named(statement.variable), expressions.value(statement.value));
      case 'assign': {
        const { target, value } = statement;
        if (isScalar(target.type)) return this.assign(target, expressions.value(value));
        return emit(
          copyBytes(expressions.address(target, true), expressions.address(value, false), sizeOf(target.type)),
        );
      }
      case 'zero':
        return emit(zeroBytes(expressions.address(statement.target, true), sizeOf(statement.target.type)));
      case 'call':
        return this.call(statement, this.linker.waitingPoints(statement) > 0);
      case 'if':
        return this.branch(statement);
      case 'loop':
        return this.loop(statement);
      case 'block':
        return this.labelled(statement.exit, this.partsOf(statement.body)).write();
      case 'jump':
        return jump(this.labels.get(statement.to)!);
      case 'return':
        if (statement.value) emit(this.result!.set(expressions.value(statement.value)));
        return jump(this.done);
    }
  }
}

export function compileFunction(linker: Linker, func: Func): Linked {
  if (func.refusal) throw func.refusal;
  linker.site(func.place);
  const scalars = func.parameters.map(({ type }) => scalarOf(type));
  const result = resultOf(func.type);
  return wasmFunction(func.name, scalars, result ?? 'void', (...cells) => {
    const code = new FunctionWriter(
      linker,
      func,
      cells.map((cell, index) => new Register(scalars[index], cell)),
    ).write();
    return result && valueOf(result, code);
  }).linked;
}
