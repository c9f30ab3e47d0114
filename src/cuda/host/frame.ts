import type { Code } from '../../wasm/encoding';
import { type Cell, emit, local } from '../../wasm/statements';
import { Value } from '../../wasm/values';
import { roundUp } from '../../wgsl/layout';
import { rootOf } from '../tree/build';
import {
  type Expression,
  type Func,
  type Statement,
  type Variable,
  blocksOf,
  expressionsOf,
  inMemory,
  operandsOf,
} from '../tree/tree';
import { sizeOf } from '../tree/types';
import { CALL, EXTEND_UNSIGNED, type Scalar, constant, either, load, operate, scalarOf, store } from './instructions';
import { CONTROL, FIRST_HEAP_OBJECT, OFFSET_BIAS, STACK_BYTES, STACK_START, TABLE } from './layout';
import type { Linker } from './linker';

export const word = (value: number): Code => constant('i32', value);

export function control(name: keyof typeof CONTROL): Code {
  return load('i32', word(0), CONTROL[name]);
}

export function setControl(name: keyof typeof CONTROL, value: Code): Code {
  return store('i32', word(0), value, CONTROL[name]);
}

/** A local of a WebAssembly function. */
export class Register {
  readonly get: Code;

  constructor(
    readonly scalar: Scalar,
    cell: Pick<Cell<Scalar>, 'code'> = local(new Value(scalar, constant(scalar, 0))),
  ) {
    this.get = cell.code;
  }

  set(value: Code): Code {
    return [value, 0x21, (this.get as Code[])[1]];
  }
}

/** Where the variables of one call are: in registers, or on the stack. */
export class Frame {
  readonly registers = new Map<Variable, Register>();
  readonly base = new Register('i32');
  private readonly firstObject = new Register('i32');
  private readonly offsets = new Map<Variable, number>();
  /** Those whose address is taken. Each is an allocation while the call lasts. */
  private readonly objects: Variable[] = [];
  private bytes = 0;

  constructor(
    private readonly linker: Linker,
    private readonly func: Func,
    private readonly parameters: Register[],
  ) {
    func.parameters.forEach((variable, index) => this.add(variable, parameters[index]));
    this.visit(func.body!);
  }

  private add(variable: Variable, register?: Register): void {
    if (!inMemory(variable))
      return void this.registers.set(variable, register ?? new Register(scalarOf(variable.type)));
    this.offsets.set(variable, this.bytes);
    this.bytes = roundUp(this.bytes + sizeOf(variable.type), 16);
  }

  private visit(statements: Statement[]): void {
    const findObjects = (expression: Expression): void => {
      const root = expression.kind === 'address' ? rootOf(expression.of) : undefined;
      if (root?.storage === 'local' && !this.objects.includes(root)) this.objects.push(root);
      operandsOf(expression).forEach(findObjects);
    };
    for (const statement of statements) {
      if (statement.kind === 'declare') this.add(statement.variable);
      if (statement.kind === 'call' && statement.result) this.add(statement.result);
      expressionsOf(statement).forEach(findObjects);
      for (const block of blocksOf(statement)) this.visit(block);
    }
  }

  /** All that must be saved while the program waits. */
  get saved(): Register[] {
    return [...this.registers.values(), this.base, this.firstObject];
  }

  offsetOf(variable: Variable): number {
    return this.offsets.get(variable)!;
  }

  pointerTo(variable: Variable): Code {
    const allocation = [
      operate('i32', '+', this.firstObject.get, word(this.objects.indexOf(variable))),
      EXTEND_UNSIGNED,
    ];
    return operate('i64', '+', operate('i64', '<<', allocation, constant('i64', 32)), constant('i64', OFFSET_BIAS));
  }

  private setEntry(index: number, field: number, value: Code): void {
    const entry = operate('i32', '<<', this.firstObject.get, word(TABLE.entryShift));
    emit(store('i32', entry, value, TABLE.start + (index << TABLE.entryShift) + field));
  }

  enter(): void {
    if (!this.offsets.size) return;
    const { linker, base, firstObject, objects, func } = this;
    emit(base.set(control('stack')), firstObject.set(control('stackObject')));
    emit(setControl('stack', operate('i32', '+', base.get, word(Math.min(this.bytes, STACK_BYTES + 1)))));
    emit(setControl('stackObject', operate('i32', '+', firstObject.get, word(objects.length))));
    const full = operate(
      'i32',
      '|',
      operate('i32', '>u', control('stack'), word(STACK_START + STACK_BYTES)),
      operate('i32', '>u', control('stackObject'), word(FIRST_HEAP_OBJECT)),
    );
    emit(either(undefined, full, [word(linker.site(func.place)), CALL, linker.imported('__stack_overflow', ['i32'])]));
    objects.forEach((variable, index) => {
      this.setEntry(index, TABLE.address, operate('i32', '+', base.get, word(this.offsetOf(variable) + OFFSET_BIAS)));
      this.setEntry(index, TABLE.size, word(sizeOf(variable.type)));
      this.setEntry(index, TABLE.variable, word(linker.stackVariables.push(variable) - 1));
    });
    func.parameters.forEach((variable, index) => {
      if (inMemory(variable)) emit(store(variable.type, base.get, this.parameters[index].get, this.offsetOf(variable)));
    });
  }

  leave(): void {
    if (!this.offsets.size) return;
    this.objects.forEach((_, index) => this.setEntry(index, TABLE.size, word(0)));
    emit(setControl('stack', this.base.get), setControl('stackObject', this.firstObject.get));
  }
}
