import { foldTree } from '../../postfix';
import type { Scored } from '../engine';
import { Algebra, add, constant, multiply, scale, symbol } from '../formula/algebra';
import { type Sum, sizeOf, valuesOf } from '../formula/formula';
import { arity, decode } from '../formula/operators';
import type { Problem } from '../problem';
import { type Rows, classOf, formulaCount, gather } from '../table/dataset';
import { type Candidate, type Model, cheapest, frontWith } from './choice';
import { type Objective, meanLoss, objectiveOf } from './objective';
import { polish } from './polish';

/** The training rows on which constants are polished, and on which formulas are compared: during a run, and at its end. */
const ROWS = { live: [256, 1024], final: [2048, 32_768] };

export interface Front {
  /** From small to large. */
  models: Model[];
  /** The one that describes the training rows, and itself, in the fewest nats. */
  pick: number;
}

/** Makes the front of accuracy against size out of the GPU's best trees. It sees training rows only. */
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

  private candidate(raw: Sum, objective: Objective): Candidate {
    const refits = this.stage === 'final' && this.problem.constants;
    const formula = polish(raw, this.fitted, objective, this.algebra, refits);
    const loss = meanLoss(objective, valuesOf(formula, this.judged), this.judged);
    return { formula, size: sizeOf(formula), negLogLikelihood: objective.negLogLikelihood(loss) };
  }

  /** The best guess that looks at no input. */
  private guess(formula: number): Sum {
    const { classes, mean } = this.problem.dataset;
    if (!classes) return constant(mean);
    const own = this.judged.wanted.filter((wanted) => wanted === classOf(this.problem.dataset, formula)).length;
    return constant(Math.log((own + 0.5) / (this.judged.count - own + 0.5)));
  }

  async build(bestTrees: Scored[], yieldToEventLoop: () => Promise<void>): Promise<Front> {
    const known = new Map<string, Candidate>();
    const candidates = this.objectives.map((objective, formula) => [this.candidate(this.guess(formula), objective)]);
    for (const [formula, objective] of this.objectives.entries()) {
      let bar = Infinity;
      for (const bestTree of bestTrees) {
        if (bestTree.formula !== formula || bestTree.loss >= bar) continue;
        const key = JSON.stringify(bestTree);
        const candidate = this.known.get(key) ?? this.candidate(this.translate(bestTree), objective);
        known.set(key, candidate);
        await yieldToEventLoop();
        if (candidate.negLogLikelihood === Infinity) continue;
        candidates[formula].push(candidate);
        bar = bestTree.loss - 0.5 * objective.nat(bestTree.loss);
      }
    }
    this.known = known;
    return frontWith(
      candidates,
      candidates.map((own) => cheapest(own).formula),
    );
  }
}
