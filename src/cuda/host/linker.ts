import type { Code, Linked } from '../../wasm/encoding';
import { func as wasmFunction } from '../../wasm/statements';
import { valueOf } from '../../wasm/values';
import { roundUp } from '../../wgsl/layout';
import type { Place } from '../../wgsl/source';
import { LIBRARY_FILE, fail } from '../syntax/tokens';
import { type Func, type Program, type Statement, type Variable, blocksOf } from '../tree/tree';
import { type FunctionType, type Type, nameOf, sameType, sizeOf } from '../tree/types';
import { type Scalar, constant, either, operate, operateOn, scalarOf, store } from './instructions';
import { CONTROL, FIRST_STACK_OBJECT, GLOBALS_START, IGNORES_RESULT } from './layout';

const MAX_GLOBAL_BYTES = 2 ** 30;

/** A function that the runtime provides. */
export interface Import {
  name: string;
  result?: Scalar;
}

/** What all functions of a host program share. */
export class Linker {
  /** The user's lines that can fault or call the runtime. */
  readonly sites: Place[] = [];
  /** The variables on stacks whose address is taken. */
  readonly stackVariables: Variable[] = [];
  /** The variables that are read, and never set. */
  readonly unset = new Set<Variable>();
  readonly globals = new Map<Variable, { allocation: number; address: number }>();
  readonly imports = new Map<string, Import & { linked: Linked }>();
  heapStart = GLOBALS_START;
  private readonly siteIndices = new Map<Place, number>();
  private readonly extremes = new Map<string, Linked>();
  private readonly waiting = new Map<Func, boolean>();
  private readonly pointCounts = new Map<Statement, number>();

  constructor(
    readonly program: Program,
    /** Gives the compiled form of a function that has a body. */
    readonly link: (func: Func) => Linked,
  ) {
    for (const variable of program.globals) {
      this.globals.set(variable, { allocation: this.globals.size + 1, address: this.heapStart });
      this.heapStart = roundUp(this.heapStart + sizeOf(variable.type), 16);
      if (this.heapStart - GLOBALS_START > MAX_GLOBAL_BYTES || this.globals.size >= FIRST_STACK_OBJECT)
        fail(variable.place, `With '${variable.name}', the global variables are too large: the limit is 1 GiB.`);
    }
  }

  /** -1 within the library, whose faults belong to the user's line that called it. */
  site(place: Place): number {
    if (place.file === LIBRARY_FILE) return -1;
    if (!this.siteIndices.has(place)) this.siteIndices.set(place, this.sites.push(place) - 1);
    return this.siteIndices.get(place)!;
  }

  /** Tells the runtime which of the user's lines is running. */
  markSite(place: Place, ignoresResult = false): Code {
    if (this.site(place) < 0) return [];
    const mark = this.site(place) | (ignoresResult ? IGNORES_RESULT : 0);
    return store('i32', constant('i32', 0), constant('i32', mark), CONTROL.site);
  }

  /** `min` or `max`, which like C's pass over a NaN. */
  extreme(operator: '<' | '>', type: Type): Linked {
    const [scalar, name] = [scalarOf(type), `${operator} ${nameOf(type)}`];
    if (!this.extremes.has(name)) {
      const { linked } = wasmFunction(name, [scalar, scalar], scalar, (a, b) => {
        const takesSecond = operate(
          'i32',
          '|',
          operateOn(type, operator, b.code, a.code),
          operate(scalar, '!=', a.code, a.code),
        );
        return valueOf(scalar, either(scalar, takesSecond, b.code, a.code));
      });
      this.extremes.set(name, linked);
    }
    return this.extremes.get(name)!;
  }

  imported(name: string, params: Scalar[], result?: Scalar): Linked {
    const key = `${name}(${params})${result ?? ''}`;
    if (!this.imports.has(key))
      this.imports.set(key, { name, result, linked: { kind: 'function', name: key, params, result } });
    return this.imports.get(key)!.linked;
  }

  /** The functions that a pointer of this type may lead to. */
  candidates(type: FunctionType): Func[] {
    return this.program.pointedTo.filter(
      (func) => sameType(func.type, type) && (func.space === 'host' || func.space === 'both'),
    );
  }

  /** Whether the program may have to wait within a function: it loops, recurses or calls the runtime. */
  mayWait(func: Func): boolean {
    if (!this.waiting.has(func)) {
      this.waiting.set(func, true);
      this.waiting.set(func, !func.body || func.body.some((statement) => this.waitingPoints(statement)));
    }
    return this.waiting.get(func)!;
  }

  /** The number of places within a statement at which the program may wait. */
  waitingPoints(statement: Statement): number {
    if (statement.kind === 'call')
      return Number(statement.callee.kind !== 'function' || this.mayWait(statement.callee.func));
    if (!this.pointCounts.has(statement)) {
      const own = Number(statement.kind === 'loop');
      this.pointCounts.set(
        statement,
        blocksOf(statement)
          .flat()
          .reduce((sum, inner) => sum + this.waitingPoints(inner), own),
      );
    }
    return this.pointCounts.get(statement)!;
  }
}
