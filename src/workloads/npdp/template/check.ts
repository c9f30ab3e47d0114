import { formatCount } from '../../../format/units';
import { type Check, type Evidence, type Mismatch, failed, passed, passedUnless } from '../../check';
import { OWN_OBJECTIVE_ADVICE } from '../../common/own-objective';
import { withShippedKernels } from '../../common/shipped';
import { drain } from '../../common/slices';
import { decodeCells } from './cells';
import {
  type Agreement,
  type CpuRecurrence,
  SAMPLES,
  cellCount,
  compareCorner,
  compareSample,
  compareTables,
  partByPart,
  solveOnCpu,
} from './compare';
import { type Recurrence, moduleOf, readRecurrence } from './recurrence';
import { type Solution, Solver, type TracedInterval } from './solver';

const IN_ORDER_POINTS = 133;
/** The CPU solves further instances until the squares of their points add up to this. */
const CPU_SQUARED_POINTS = 1_000_000;

/** What a run has solved, and what a check needs in order to solve it again. */
export interface SolvedTable {
  solver: Solver;
  solutions: Solution[];
  /** The text of every tab as shipped. */
  shipped: Record<string, string>;
}

function verdict(evidence: Evidence, mismatches: Mismatch[]): Check {
  if (!mismatches.length) return passed(evidence);
  const [{ at, expected, actual }] = mismatches;
  return failed(evidence.method, `The table's ${at} is ${actual}, and should be ${expected}.`, mismatches);
}

/** Solves every instance again with `recurrence` under the shipped schedule, and compares. */
async function checkWithShipped<Value>(
  { solver, solutions, shipped }: SolvedTable,
  recurrence: Recurrence,
  agreement: Agreement<Value>,
  evidence: Evidence,
): Promise<Check> {
  const { job, options } = solver;
  const texts = moduleOf(job.variant, recurrence, shipped);
  if (options.prelude) texts[options.prelude.file] = shipped[options.prelude.file];
  const other = await Solver.create(withShippedKernels(job, texts), { ...options, recurrence });
  const theirs = await drain(
    other.solve(() => undefined),
    job,
  );
  const mismatches = await compareTables(solver, other, agreement);
  other.freeTable();
  if (mismatches.length) return verdict(evidence, mismatches);
  const [expected, actual] = [theirs.solutions, solutions].map((all) => all.map(({ root }) => agreement.decode(root)));
  const at = expected.findIndex((root, index) => !agreement.agree(root, actual[index]));
  const size = at < 0 ? '' : `${formatCount(options.instances[at].points - options.size.beyond)} ${options.size.noun}`;
  return passedUnless(
    size && `The result for the input of ${size} is ${actual[at]}, and should be ${expected[at]}.`,
    evidence,
  );
}

/** `rescore` prices the traced solution afresh, and says what is wrong with it, if anything. */
export async function checkOnCpu<Value>(
  solver: Solver,
  reference: CpuRecurrence<Value>,
  steps: TracedInterval[],
  rescore: () => Promise<string | undefined> | string | undefined,
): Promise<Check> {
  const { points } = solver.last;
  const corner = Math.min(points, reference.reach);
  const mismatches = await compareCorner(solver, corner, await solveOnCpu(solver.job, reference, corner), reference);
  if (corner < points && !mismatches.length) mismatches.push(...(await compareSample(solver, reference, steps)));
  const compared = cellCount(corner);
  const table =
    corner === points
      ? `all ${formatCount(compared)} cells solved on the CPU`
      : `${formatCount(compared)} cells solved on the CPU, a sample of ${SAMPLES} more derived from the cells inside them`;
  const method = `${table}, and the traced solution scored again`;
  const evidence: Evidence = { by: corner === points ? 'full' : 'sample', compared, method };
  return mismatches.length ? verdict(evidence, mismatches) : passedUnless(await rescore(), evidence);
}

/** What a check on the CPU needs of one instance. */
export interface InstanceCheck<Value> {
  /** For messages. */
  name: string;
  reference: CpuRecurrence<Value>;
  rescore(): string | undefined;
}

/** `checkOnCpu` for the last instance. Of the others, only the solutions are left: the CPU solves as many as it can afford. */
export async function checkEach<Value>(
  solver: Solver,
  solutions: Solution[],
  checkOf: (index: number) => InstanceCheck<Value>,
): Promise<Check> {
  const others = solutions.length - 1;
  const last = checkOf(others);
  let [budget, solved] = [CPU_SQUARED_POINTS, 0];
  const faultOfOthers = async (): Promise<string | undefined> => {
    for (let index = 0; index < others; index++) {
      const { name, reference, rescore } = checkOf(index);
      const { points } = solver.options.instances[index];
      const fault = rescore();
      if (fault) return `${name}: ${fault}`;
      await solver.job.yieldToEventLoop();
      if (points > reference.reach || (budget -= points ** 2) < 0) continue;
      const expected = (await solveOnCpu(solver.job, reference, points))(0, points - 1);
      const actual = reference.decode(solutions[index].root);
      if (!reference.agree(expected, actual))
        return `${name}: The table's last cell is ${actual}, and should be ${expected}.`;
      solved++;
    }
    return undefined;
  };
  const check = await checkOnCpu(
    solver,
    last.reference,
    solutions[others].steps,
    () => last.rescore() ?? faultOfOthers(),
  );
  if (!others || check.kind === 'unchecked') return check;
  const method = `for the largest, ${check.method}; of the other ${formatCount(others)}, all scored again and ${formatCount(solved)} solved on the CPU`;
  return check.kind === 'passed' && solved < others ? { ...check, by: 'sample', method } : { ...check, method };
}

/** Runs the recurrence as the user wrote it on one thread, for the first points, and beyond them under the shipped schedule. */
async function checkOwnRecurrence(solved: SolvedTable): Promise<Check> {
  const { solver } = solved;
  const { job, type, last, options } = solver;
  const { machine } = job;
  const corner = Math.min(last.points, IN_ORDER_POINTS);
  const table = machine.allocate('table in order', corner * corner * type.bytes);
  machine.untimed(() => machine.dispatch(solver.inOrder!, { ...solver.bindingsOf(last), table, corner }, 1));
  const cells = decodeCells(type, await machine.read(table));
  machine.free(table);
  const mismatches = await compareCorner(solver, corner, (i, j) => cells(i * corner + j), partByPart(type));
  const extent = corner === last.points ? 'all' : 'the first';
  const method = `the edited recurrence in its own sequential order, on ${extent} ${corner} points`;
  const evidence: Evidence = { by: 'own-code', compared: cellCount(corner), method };
  const editsSchedule = [...job.edited].some((file) => !options.recurrence.files.includes(file));
  const isAll = corner === last.points && options.instances.length === 1;
  if (mismatches.length || isAll || !editsSchedule) return verdict(evidence, mismatches);
  return checkWithShipped(solved, options.recurrence, partByPart(type), {
    ...evidence,
    method: `${method}, and under the shipped schedule on all`,
  });
}

/**
 * Holds a run to the built-in problem, unless the objective is the user's own. `onCpu` is `checkOnCpu` for that problem.
 * Its sample can miss a fault in a few cells, so an edit is also compared with the shipped kernels.
 */
export async function checkBuiltIn<Value>(
  solved: SolvedTable,
  { ownObjective }: { ownObjective: boolean },
  agreement: Agreement<Value>,
  onCpu: () => Promise<Check>,
): Promise<Check> {
  const { solver, shipped } = solved;
  const editsRecurrence = solver.inOrder !== undefined;
  if (editsRecurrence && ownObjective) return checkOwnRecurrence(solved);
  let check = await onCpu();
  if (check.kind === 'passed' && check.by === 'sample' && solver.job.edited.size) {
    const recurrence = readRecurrence(solver.options.recurrence.files, shipped);
    const method = `${check.method}; the result compared with that of the shipped kernels`;
    check = await checkWithShipped(solved, recurrence, agreement, { ...check, method });
  }
  if (check.kind !== 'failed' || !editsRecurrence) return check;
  return { ...check, message: `${check.message} ${OWN_OBJECTIVE_ADVICE}` };
}
