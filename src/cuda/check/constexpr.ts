import { binary, constant, constantOf, convert, math, unary } from '../tree/build';
import type { Expression, Func, Label, Statement, Variable } from '../tree/tree';
import { isNumber } from '../tree/types';
import type { Operand } from './scope';

// Runs a `constexpr` function of numbers while compiling, so that its result can size an array.

const MAX_STEPS = 20_000;
const MAX_DEPTH = 100;

/** The function does something that only a run of the program can. */
class NotConstant extends Error {}

class Evaluation {
  private readonly values = new Map<Variable, Expression>();
  result?: Expression;

  constructor(
    func: Func,
    args: Expression[],
    private readonly budget: { steps: number },
    private readonly depth = 0,
  ) {
    if (!func.body || args.length !== func.parameters.length || depth > MAX_DEPTH) throw new NotConstant();
    func.parameters.forEach((variable, index) =>
      this.values.set(variable, this.value(convert(args[index], variable.type))),
    );
    this.run(func.body);
  }

  private value(expression: Expression): Expression {
    const folded = this.fold(expression);
    const value = folded && isNumber(folded.type) ? constantOf(folded) : undefined;
    if (value === undefined) throw new NotConstant();
    return constant(value, folded!.type);
  }

  private holds(condition: Expression): boolean {
    return Boolean(constantOf(this.value(condition)));
  }

  private fold(expression: Expression): Expression | undefined {
    switch (expression.kind) {
      case 'variable':
        return this.values.get(expression.variable) ?? expression;
      case 'unary':
        return unary(expression.operator, this.value(expression.operand));
      case 'binary':
        return binary(expression.operator, this.value(expression.left), this.value(expression.right));
      case 'convert':
        return convert(this.value(expression.operand), expression.type);
      case 'conditional':
        return this.value(this.holds(expression.condition) ? expression.yes : expression.no);
      case 'math':
        return math(
          expression.name,
          expression.args.map((arg) => this.value(arg)),
          expression.type,
        );
      default:
        return expression;
    }
  }

  /** Gives the way in which the statements were left, if not by their end. */
  private run(statements: Statement[]): Label | 'return' | undefined {
    for (const statement of statements) {
      const left = this.step(statement);
      if (left) return left;
    }
    return undefined;
  }

  private step(statement: Statement): Label | 'return' | undefined {
    if (statement.kind === 'declare') {
      if (statement.value) this.values.set(statement.variable, this.value(statement.value));
    } else if (
      statement.kind === 'assign' &&
      statement.target.kind === 'variable' &&
      statement.target.variable.storage === 'local'
    ) {
      this.values.set(statement.target.variable, this.value(statement.value));
    } else if (statement.kind === 'call' && statement.callee.kind === 'function' && statement.result) {
      this.spend();
      const args = statement.args.map((arg) => this.value(arg));
      const { result } = new Evaluation(statement.callee.func, args, this.budget, this.depth + 1);
      if (result) this.values.set(statement.result, result);
    } else if (statement.kind === 'if') return this.run(this.holds(statement.condition) ? statement.yes : statement.no);
    else if (statement.kind === 'loop' && !statement.bodyFirst) {
      this.run(statement.start);
      for (
        this.run(statement.test);
        this.holds(statement.condition);
        this.run([...statement.step, ...statement.test])
      ) {
        this.spend();
        const left = this.run(statement.body);
        if (left && left !== statement.next) return left === statement.exit ? undefined : left;
      }
    } else if (statement.kind === 'jump') return statement.to;
    else if (statement.kind === 'return' && statement.value) {
      this.result = this.value(statement.value);
      return 'return';
    } else throw new NotConstant();
    return undefined;
  }

  private spend(): void {
    if (this.budget.steps-- < 0) throw new NotConstant();
  }
}

/** Nothing where the call has to wait for the run. */
export function evaluateCall(func: Func, args: Operand[]): Expression | undefined {
  if (args.some((arg) => arg.kind === 'list' || constantOf(arg) === undefined)) return undefined;
  try {
    return new Evaluation(func, args as Expression[], { steps: MAX_STEPS }).result;
  } catch (error) {
    if (error instanceof NotConstant) return undefined;
    throw error;
  }
}
