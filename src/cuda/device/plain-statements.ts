import { named } from '../tree/build';
import {
  type Func,
  type Label,
  type Statement,
  type StatementOf,
  type Variable,
  blocksOf,
  inMemory,
} from '../tree/tree';
import { type Type, pointerTo } from '../tree/types';
import { assign, assignValue, declare, hoist, zero } from './assignments';
import { writeBuiltIn } from './built-ins';
import { apply, single } from './code';
import { valueOf } from './expressions';
import { inGroups } from './long-loops';
import { asShortLoop } from './short-loops';
import { distinct } from './storage-barriers';
import type { Instance, Value } from './translation';
import type { Writer } from './writer';

/** The variable that says where a thread goes on, when it has jumped in a way that WGSL cannot. 0 while it runs. */
export const PAUSED = 'paused';

/** Something that a jump can leave. */
export interface Construct {
  /** A function stands for the label of its `return`. */
  label: Label | Func;
  /** `loop` and `switch` are WGSL's own, which `break` leaves. `turn` is what `continue` leaves. */
  form: 'loop' | 'switch' | 'turn' | 'function' | 'masked';
  /** Some threads may now be paused until it ends. */
  pending?: boolean;
  /** Called when threads jump out of it, or out of something around it. */
  onDivergence?(): void;
  /** Where the value of a `return` goes, in a function that is written out in place. */
  result?: Variable;
  caller?: Instance;
}

/** Writes a function unless this pass has, and gives it. */
export type WriteFunction = (func: Func, args: Value[], caller: Writer) => Instance;

function jumpsTo(label: Label, statements: Statement[]): boolean {
  return statements.some(
    (each) => (each.kind === 'jump' && each.to === label) || jumpsTo(label, blocksOf(each).flat()),
  );
}

/** Whether no thread goes on to the next statement. WGSL warns of code that cannot be reached. */
export function neverEnds(statement: Statement): boolean {
  if (statement.kind === 'if') return statement.yes.some(neverEnds) && statement.no.some(neverEnds);
  if (statement.kind === 'block') return !jumpsTo(statement.exit, statement.body) && statement.body.some(neverEnds);
  return statement.kind === 'jump' || statement.kind === 'return';
}

/** The type in which a function hands back its result, if it does. */
export function returnedType({ type: { result } }: Func): Type | undefined {
  if (result.kind === 'void' || result.kind === 'struct') return undefined;
  return result.kind === 'reference' ? pointerTo(result.to) : result;
}

/** Writes statements in which no thread waits for another, so that each can follow its own path. */
export class PlainStatements {
  readonly constructs: Construct[] = [];
  usesPaused = false;
  /** The constructs that threads have been paused for, in the order of the jumps. */
  private pausedFor: Construct[] = [];

  constructor(
    readonly writer: Writer,
    private readonly writeFunction: WriteFunction,
  ) {}

  get depth(): number {
    return this.constructs.length;
  }

  /** The value of `PAUSED` for the threads that wait for a construct to end. */
  markOf(construct: Construct): string {
    this.usesPaused = true;
    return String(this.constructs.indexOf(construct) + 1);
  }

  resume(mark: string): void {
    this.writer.block(`if ${PAUSED} == ${mark}`, () => this.writer.line(`${PAUSED} = 0;`));
  }

  private get innermostBreakable(): Construct | undefined {
    return this.constructs.findLast(({ form }) => form === 'loop' || form === 'switch');
  }

  /** Whether threads have paused since there were `count` such jumps, for something that is still open. */
  private pausedSince(count: number): boolean {
    return this.pausedFor.slice(count).some((construct) => this.constructs.includes(construct));
  }

  hoistAll(statements: Statement[]): void {
    for (const statement of statements) {
      this.writer.moveTo(statement.place);
      if (statement.kind === 'declare') hoist(this.writer, statement.variable, this.depth);
      if (statement.kind === 'call' && statement.result) hoist(this.writer, statement.result, this.depth);
      if (statement.kind === 'block') this.hoistAll(statement.body);
    }
  }

  /** Stops after a statement that may pause threads, unless `break` has taken those away. Gives the rest. */
  writeUntilPause(statements: Statement[]): Statement[] {
    const count = this.pausedFor.length;
    for (const [index, statement] of statements.entries()) {
      this.statement(statement);
      if (neverEnds(statement)) break;
      if (!this.innermostBreakable && this.pausedSince(count)) return statements.slice(index + 1);
    }
    return [];
  }

  list(statements: Statement[]): void {
    const rest = this.writeUntilPause(statements);
    if (rest.length) this.writer.block(`if ${PAUSED} == 0`, () => this.list(rest));
  }

  diverging(action: () => void): void {
    this.writer.divergence++;
    action();
    this.writer.divergence--;
  }

  /** Writes one of WGSL's own loops or switches, and then sees to the threads that left it paused. */
  private breakable(construct: Construct, write: () => void): void {
    const count = this.pausedFor.length;
    this.constructs.push(construct);
    this.diverging(write);
    const mark = construct.pending && this.markOf(construct);
    this.constructs.pop();
    if (mark) this.resume(mark);
    if (this.innermostBreakable && this.pausedSince(count))
      this.writer.block(`if ${PAUSED} != 0`, () => this.writer.line('break;'));
  }

  private jump(target: Construct): void {
    const { writer, constructs } = this;
    if (target === this.innermostBreakable) return writer.line('break;');
    if (target.form === 'turn') return writer.line('continue;');
    target.pending = true;
    for (const crossed of constructs.slice(constructs.indexOf(target))) crossed.onDivergence?.();
    this.pausedFor.push(target);
    writer.line(`${PAUSED} = ${this.markOf(target)};`);
    if (this.innermostBreakable) writer.line('break;');
  }

  /** Hands a value to the caller of a function that is written out in place. */
  deliver({ result, caller }: Construct, value: Value | undefined): void {
    const { writer } = this;
    const { instance } = writer;
    writer.instance = caller ?? instance;
    if (result && value) assignValue(writer, named(result), value);
    writer.instance = instance;
  }

  private return({ value: returned }: StatementOf<'return'>): void {
    const { writer } = this;
    const target = this.constructs.findLast(({ label }) => label === writer.instance.func)!;
    const value = returned && valueOf(writer, returned);
    if (target.form === 'function')
      return writer.line(value ? `return ${writer.fill(writer.instance.result, value)};` : 'return;');
    this.deliver(target, value);
    this.jump(target);
  }

  private call(statement: StatementOf<'call'>): void {
    const { writer } = this;
    const { callee, args, result } = statement;
    if (callee.kind !== 'function') return writer.refuse('a pointer to a function in a kernel');
    if (!callee.func.body) {
      const value = writeBuiltIn(writer, statement);
      return result && declare(writer, result, value, this.depth);
    }
    const values = args.map((arg) => valueOf(writer, arg));
    const instance = this.writeFunction(callee.func, values, writer);
    writer.owner.touches.push(...distinct(instance.touches));
    const passed = callee.func.parameters.map((parameter, index) =>
      writer.fill(instance.slots.get(parameter)!, values[index]),
    );
    const code = apply(instance.name, ...passed);
    if (!result) return writer.line(`${code};`);
    const kept = instance.result.targets.size > 1 ? writer.keep(code, 'returned') : code;
    const value = { ...writer.readSlot(instance.result, result.type, kept), varying: true };
    // A store may evaluate its value once for each of its words.
    return declare(
      writer,
      result,
      inMemory(result) ? { ...value, code: writer.keep(value.code, 'returned') } : value,
      this.depth,
    );
  }

  /** Writes WGSL's `for` where its header can hold all parts, and otherwise a `loop`. `writeBody` fills the braces. */
  writeLoop(given: StatementOf<'loop'>, list: (statements: Statement[]) => void, writeBody: () => void): Value {
    const { writer } = this;
    const { shortLoops, shape } = writer.translation;
    const loop = shortLoops.get(given) ?? asShortLoop(given, shape.block);
    shortLoops.set(given, loop);
    const body = (): void => {
      list(loop.opening ?? []);
      writeBody();
    };
    const { place, bodyFirst } = loop;
    return writer.scoped(() => {
      const [start] = writer.collect(() => list(loop.start));
      const readTest = (): Value => {
        list(loop.test);
        writer.moveTo(place);
        return valueOf(writer, loop.condition);
      };
      const [test, condition] = writer.collect(readTest);
      const [step] = writer.collect(() => writer.scoped(() => list(loop.step)));
      writer.moveTo(place);
      if (start.length <= 1 && !test.length && step.length <= 1 && !bodyFirst) {
        const [first, last] = [start, step].map(([line]) => line?.text.slice(0, -1) ?? '');
        writer.block(first || last ? `for (${first}; ${condition.code}; ${last})` : `while ${condition.code}`, body);
        return condition;
      }
      const leave = `!${single(condition.code)}`;
      writer.block('', () => {
        writer.append(start);
        writer.block('loop', () => {
          if (!bodyFirst) {
            writer.append(test);
            writer.block(`if ${leave}`, () => writer.line('break;'));
          }
          writer.block('', body);
          writer.block('continuing', () =>
            writer.append(bodyFirst ? [...test, { text: `break if ${leave};`, place: writer.place }] : step),
          );
        });
      });
      return condition;
    });
  }

  private loop(loop: StatementOf<'loop'>): void {
    const { groupedLoops, shape } = this.writer.translation;
    if (!groupedLoops.has(loop)) groupedLoops.set(loop, inGroups(loop, shape.block));
    const parts = groupedLoops.get(loop);
    if (!parts) return this.turnByTurn(loop);
    return this.writer.block('', () => {
      this.list(loop.start);
      for (const part of parts) this.turnByTurn(part);
    });
  }

  private turnByTurn(loop: StatementOf<'loop'>): void {
    const body = (): void => {
      this.constructs.push({ label: loop.next, form: 'turn' });
      this.list(loop.body);
      this.constructs.pop();
    };
    this.breakable({ label: loop.exit, form: 'loop' }, () =>
      this.writeLoop(loop, (statements) => this.list(statements), body),
    );
  }

  private block({ exit, body, place }: StatementOf<'block'>): void {
    const { writer } = this;
    this.hoistAll(body);
    writer.moveTo(place);
    if (!jumpsTo(exit, body)) return this.list(body);
    this.breakable({ label: exit, form: 'switch' }, () =>
      writer.block('switch 0', () => writer.block('default', () => this.list(body))),
    );
  }

  statement(statement: Statement): void {
    const { writer } = this;
    writer.moveTo(statement.place);
    switch (statement.kind) {
      case 'declare':
        return declare(writer, statement.variable, statement.value && valueOf(writer, statement.value), this.depth);
      case 'assign':
        return assign(writer, statement.target, statement.value);
      case 'zero':
        return zero(writer, statement.target);
      case 'call':
        return this.call(statement);
      case 'if':
        return this.diverging(() => {
          writer.block(`if ${valueOf(writer, statement.condition).code}`, () => this.list(statement.yes));
          if (statement.no.length) writer.block('else', () => this.list(statement.no));
        });
      case 'loop':
        return this.loop(statement);
      case 'block':
        return this.block(statement);
      case 'jump':
        return this.jump(this.constructs.findLast(({ label }) => label === statement.to)!);
      case 'return':
        return this.return(statement);
    }
  }
}
