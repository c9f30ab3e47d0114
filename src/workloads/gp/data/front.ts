import { foldTree } from '../postfix';
import { Algebra, add, constant, multiply, scale, symbol } from './algebra';
import { type Rows, formulaCount, gather } from './dataset';
import type { Scored } from './engine';
import { type Sum, complexityOf, sizeOf, valuesOf } from './formula';
import { fitTrimmedLogistic } from './linear';
import { type Objective, meanLoss, objectiveOf } from './objective';
import { arity, decode } from './operators';
import { polish } from './polish';
import type { Problem } from './problem';

/** The training rows on which constants are polished, and on which formulas are compared: during a run, and at its end. */
const ROWS = { live: [256, 1024], final: [2048, 32_768] };
/** What a unit of complexity costs, in nats. The search has tried millions of formulas, and some fit by luck. */
const UNIT_COST = 2.5;
/** A logistic model was not searched for, so it pays only a nat for each weight, and this much for being no discovery. */
const LOGISTIC_HANDICAP = 10;

interface Candidate {
  formula: Sum;
  size: number;
  loss: number;
  surprise: number;
}

/** One formula, or one for each class. */
export type Model = Sum[];

export interface Front {
  /** From small to large. */
  models: Model[];
  /** The one that describes the training rows, and itself, in the fewest nats. */
  pick: number;
  cost: number;
  /** The pick is a trimmed logistic regression, and was not evolved. */
  logistic?: boolean;
}

/** Makes the front of accuracy against size out of the GPU's champions. It sees training rows only. */
export class FrontBuilder {
  readonly judged: Rows;
  private readonly fitted: Rows;
  private readonly algebra: Algebra;
  private readonly objectives: Objective[];
  private known = new Map<string, Candidate>();

  constructor(
    private readonly problem: Problem,
    private readonly stage: keyof typeof ROWS,
  ) {
    const { dataset } = problem;
    [this.fitted, this.judged] = ROWS[stage].map((count) => gather(dataset, dataset.training.subarray(0, count)));
    this.algebra = new Algebra((column) => dataset.inputs[column].positive);
    this.objectives = Array.from({ length: formulaCount(dataset) }, (_, formula) => objectiveOf(problem, formula));
  }

  /** A tree as a formula in the table's own units. */
  private translate({ nodes, slope, offset }: Scored): Sum {
    const { algebra } = this;
    const { inputs, mean, deviation } = this.problem.dataset;
    const tree = foldTree<Sum>(nodes, arity, (word, operands) => {
      const node = decode(word);
      if ('constant' in node) return constant(node.constant);
      if ('column' in node) return scale(symbol(node), 1 / inputs[node.column].scale);
      const [a, b] = operands;
      switch (node.operator) {
        case '+':
          return add(a, b);
        case '-':
          return add(a, scale(b, -1));
        case '*':
          return multiply(a, b);
        case '/':
          return multiply(a, algebra.raise(b, -1));
        case 'square':
          return algebra.raise(a, 2);
        case 'sqrt':
          return algebra.raise(a, 0.5);
        default:
          return algebra.call(node.operator, operands);
      }
    });
    return add(scale(tree, slope * deviation), constant(offset * deviation + mean));
  }

  private candidate(
    raw: Sum,
    objective: Objective,
    refits = this.stage === 'final' && this.problem.constants,
  ): Candidate {
    const formula = polish(raw, this.fitted, objective, this.algebra, refits);
    const loss = meanLoss(objective, valuesOf(formula, this.judged), this.judged);
    return { formula, size: sizeOf(formula), loss, surprise: objective.surprise(loss) };
  }

  /** The best guess that looks at no input. */
  private guess(formula: number): Sum {
    const { classes, mean } = this.problem.dataset;
    if (!classes) return constant(mean);
    const own = this.judged.wanted.filter((wanted) => wanted === (this.objectives.length === 1 ? 1 : formula)).length;
    return constant(Math.log((own + 0.5) / (this.judged.count - own + 0.5)));
  }

  async build(champions: Scored[], breathe: () => Promise<void>): Promise<Front> {
    const known = new Map<string, Candidate>();
    const fronts: Candidate[][] = [];
    for (const [formula, objective] of this.objectives.entries()) {
      const candidates = [this.candidate(this.guess(formula), objective)];
      let bar = Infinity;
      for (const champion of champions) {
        if (champion.formula !== formula || champion.loss >= bar) continue;
        const key = JSON.stringify(champion);
        const candidate = this.known.get(key) ?? this.candidate(this.translate(champion), objective);
        known.set(key, candidate);
        candidates.push(candidate);
        if (candidate.loss < Infinity) bar = champion.loss - 0.5 * objective.nat(champion.loss);
        await breathe();
      }
      let least = Infinity;
      candidates.sort((a, b) => a.size - b.size || a.loss - b.loss);
      fronts.push(candidates.filter(({ surprise }) => surprise < least - 0.1 && (least = surprise) < Infinity));
    }
    this.known = known;
    return this.stage === 'final' ? this.challenge(combine(fronts), breathe) : combine(fronts);
  }

  /** Where many inputs each tell a little, their shrunken sum beats any short formula. It then joins the front. */
  private async challenge(front: Front, breathe: () => Promise<void>): Promise<Front> {
    const { dataset, operators, constants, nodes } = this.problem;
    const most = Math.floor((nodes - 1) / 4);
    if (dataset.classes?.length !== 2 || !constants || !most || !operators.includes('+') || !operators.includes('*'))
      return front;
    const { formula, size, surprise } = this.candidate(
      await fitTrimmedLogistic(dataset, most, breathe),
      this.objectives[0],
      false,
    );
    const cost = surprise + formula.terms.length + LOGISTIC_HANDICAP;
    if (!(cost < front.cost)) return front;
    const pick = front.models.filter(([other]) => sizeOf(other) <= size).length;
    return { models: front.models.toSpliced(pick, 0, [formula]), pick, cost, logistic: true };
  }
}

/** Walks up the fronts of all formulas together, always by the step that gains most for its size. */
function combine(fronts: Candidate[][]): Front {
  const steps = [fronts.map((front) => front[0])];
  for (;;) {
    const current = steps[steps.length - 1];
    const moves = fronts.flatMap((front, formula) => {
      const from = current[formula];
      const ahead = front.slice(front.indexOf(from) + 1);
      const gain = Math.max(...ahead.map(({ surprise, size }) => (from.surprise - surprise) / (size - from.size)));
      return ahead.length ? [{ gain, next: current.with(formula, ahead[0]) }] : [];
    });
    if (!moves.length) break;
    steps.push(moves.reduce((best, move) => (move.gain > best.gain ? move : best)).next);
  }
  const costs = steps.map((step) =>
    step.reduce((cost, { surprise, formula }) => cost + surprise + UNIT_COST * complexityOf(formula), 0),
  );
  const pick = costs.indexOf(Math.min(...costs));
  const every = Math.ceil(steps.length / 40);
  const shown = steps.filter((_, index) => (index - pick) % every === 0);
  return {
    models: shown.map((step) => step.map(({ formula }) => formula)),
    pick: shown.indexOf(steps[pick]),
    cost: costs[pick],
  };
}
