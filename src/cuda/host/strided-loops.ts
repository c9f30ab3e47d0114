import { constantOf, isInMemory, rootOf } from '../tree/build';
import { type Counting, countingOf, registerOf } from '../tree/counting-loops';
import {
  type Expression,
  type Statement,
  type StatementOf,
  type Variable,
  areAlike,
  expressionsOf,
  flattened,
  inMemory,
  operandsOf,
} from '../tree/tree';
import { isScalar, sizeOf } from '../tree/types';

// In most loops that take time, each access moves by a fixed stride. If the first and the last place that it touches
// lie in one allocation, so do all between them, and the turns between need no checks.

/** How a value depends on the loop's counter. The first two are the degrees of a polynomial. */
const DEGREE = { fixed: 0, linear: 1, other: 2 };
/** Each needs registers. */
const MAX_ACCESSES = 24;

/** Something to work out before the turns, after all that comes before it in its list. */
export type Probe = { moves: boolean } & ({ kind: 'value'; variable: Variable; value: Expression } | Access);

interface Access {
  kind: 'access';
  /** The expressions that name it, all alike. */
  objects: Expression[];
  written?: boolean;
  /** An address or the bound depends on what it holds, so the loop must not write it. */
  steers?: boolean;
  /** It is a sum or the like, which is read from a register. Nothing else in the loop may write it. */
  cached?: boolean;
}

/** A counting loop in which nothing else changes the counter or the bound. */
export interface StridedLoop extends Counting {
  /** What the condition needs, and then what the body does. */
  forCondition: Probe[];
  forBody: Probe[];
}

/** The pointer that an object is reached through. A variable has none. */
function pointersOf(object: Expression): Expression[] {
  return object.kind === 'member' ? pointersOf(object.object) : operandsOf(object);
}

class Analysis {
  readonly probes = new Map<Expression | Variable, Probe>();
  readonly written: Expression[] = [];
  /** For each variable that the loop sets: the value that it is declared with, if it keeps that. */
  private readonly definitions = new Map<Variable, Expression | undefined>();
  private readonly degrees = new Map<Expression, number>();

  constructor(
    private readonly counter: Variable,
    statements: Statement[],
    /** Whether a value in memory counts as fixed. The loop's writes must then all be known. */
    private readonly trustsMemory: boolean,
  ) {
    for (const statement of statements) {
      if (statement.kind === 'declare')
        this.definitions.set(statement.variable, statement.variable.assigned ? undefined : statement.value);
      if (statement.kind === 'call' && statement.result) this.definitions.set(statement.result, undefined);
      if (statement.kind !== 'assign' && statement.kind !== 'zero') continue;
      const register = registerOf(statement.target);
      if (register) this.definitions.set(register, undefined);
      else this.written.push(statement.target);
    }
  }

  sets(variable: Variable): boolean {
    return this.definitions.has(variable);
  }

  private highest(expressions: Expression[]): number {
    return Math.max(DEGREE.fixed, ...expressions.map((each) => this.degreeOf(each)));
  }

  degreeOfPlace(object: Expression): number {
    return this.highest(pointersOf(object));
  }

  degreeOf(expression: Expression): number {
    if (!this.degrees.has(expression)) {
      // A variable may be declared with its own value.
      this.degrees.set(expression, DEGREE.other);
      this.degrees.set(expression, Math.min(DEGREE.other, this.findDegree(expression)));
    }
    return this.degrees.get(expression)!;
  }

  private findDegree(expression: Expression): number {
    const register = registerOf(expression);
    if (register === this.counter) return DEGREE.linear;
    if (register && this.sets(register)) {
      const value = this.definitions.get(register);
      return value ? this.degreeOf(value) : DEGREE.other;
    }
    if (isInMemory(expression)) {
      const isKept = this.trustsMemory && isScalar(expression.type);
      return isKept && this.degreeOfPlace(expression) === DEGREE.fixed ? DEGREE.fixed : DEGREE.other;
    }
    if (expression.kind === 'address') return this.degreeOfPlace(expression.of);
    const operands = operandsOf(expression);
    const [highest, operator] = [this.highest(operands), expression.kind === 'binary' ? expression.operator : ''];
    // Ahead of its turn, a division must not trap.
    if ((operator === '/' || operator === '%') && !(Number(constantOf(operands[1])) > 0)) return DEGREE.other;
    if (highest === DEGREE.fixed) return highest;
    if (expression.type.kind === 'float' || sizeOf(expression.type) < 4) return DEGREE.other;
    if (operator === '*') return this.degreeOf(operands[0]) + this.degreeOf(operands[1]);
    const adds = operands[0].type.kind === 'integer' && (operator === '+' || operator === '-');
    return adds || expression.kind === 'offset' || expression.kind === 'convert' ? highest : DEGREE.other;
  }

  private addAccess(object: Expression, roles: { steers?: true; written?: true }): void {
    for (const pointer of pointersOf(object)) this.addNeeds(pointer);
    const moves = this.degreeOfPlace(object) === DEGREE.linear;
    const [key, earlier] = [...this.probes].find(
      ([, each]) => each.kind === 'access' && areAlike(each.objects[0], object),
    ) ?? [object];
    const objects = [...(earlier?.kind === 'access' ? earlier.objects : []), object];
    const cached = roles.written && this.trustsMemory && !moves && isScalar(object.type) ? { cached: true } : {};
    this.probes.set(key, { ...earlier, kind: 'access', objects, moves, ...roles, ...cached });
  }

  /** Adds all that it takes to work a value out ahead of its turn. */
  addNeeds(expression: Expression): void {
    const variable = registerOf(expression);
    const value = variable && this.definitions.get(variable);
    if (value && !this.probes.has(variable)) {
      this.addNeeds(value);
      this.probes.set(variable, { kind: 'value', variable, value, moves: this.degreeOf(value) === DEGREE.linear });
    } else if (isInMemory(expression)) this.addAccess(expression, { steers: true });
    else
      for (const each of expression.kind === 'address' ? pointersOf(expression.of) : operandsOf(expression))
        this.addNeeds(each);
  }

  /** Adds the accesses within an expression whose places are fixed or linear. */
  addAccesses(expression: Expression): void {
    const written = this.written.includes(expression);
    if (isInMemory(expression) && this.degreeOfPlace(expression) < DEGREE.other) {
      const isChecked = !rootOf(expression);
      if (isChecked || this.written.some((each) => areAlike(each, expression)))
        this.addAccess(expression, written ? { written } : {});
    } else {
      const object = expression.kind === 'address' ? expression.of : expression;
      for (const each of isInMemory(object) ? pointersOf(object) : operandsOf(expression)) this.addAccesses(each);
    }
  }
}

/** Nothing for a loop of another form. It must hold no other loop, and no call within which the program may wait. */
export function asStrided(loop: StatementOf<'loop'>): StridedLoop | undefined {
  const [{ test, body }, counting] = [loop, countingOf(loop)];
  if (!counting || test.some(({ kind }) => kind !== 'declare')) return undefined;
  const { counter, condition } = counting;
  const statements = flattened([...test, ...body]);
  let analysis = new Analysis(counter, statements, true);
  const hasUnknownWrites =
    statements.some((each) => each.kind === 'call' || (each.kind === 'declare' && inMemory(each.variable))) ||
    analysis.written.some((each) => analysis.degreeOfPlace(each) === DEGREE.other);
  if (hasUnknownWrites) analysis = new Analysis(counter, statements, false);
  if (analysis.sets(counter) || analysis.degreeOf(condition.right) !== DEGREE.fixed) return undefined;
  analysis.addNeeds(condition.right);
  const { size } = analysis.probes;
  for (const expression of flattened(body).flatMap(expressionsOf)) analysis.addAccesses(expression);
  const probes = [...analysis.probes.values()];
  const accesses = probes.filter(({ kind }) => kind === 'access');
  if (accesses.length > MAX_ACCESSES || !accesses.some(({ moves }) => moves)) return undefined;
  return { ...counting, forCondition: probes.slice(0, size), forBody: probes.slice(size) };
}
