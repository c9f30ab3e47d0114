import { z } from 'zod';
import { formatCount, formatPlural } from '../../../format/units';
import type { Check } from '../../check';
import { ownObjectiveParam } from '../../common/own-objective';
import { randomStream } from '../../common/random';
import { sizeParam } from '../../common/size-param';
import type { InputFile } from '../../workload';
import { checkBuiltIn, checkOnCpu } from '../template/check';
import { partByPart, solveOnCpu } from '../template/compare';
import { type TableWorkload, tableEffort, tableWorkload } from '../template/ladder';
import { type Recurrence, readRecurrence } from '../template/recurrence';
import { type Solution, Solver } from '../template/solver';
import type { TablePicture } from '../template/table-picture';
import { BASES, encode, energiesForKernel, hairpinByLength } from './energies';
import { MAX_BASES, type RnaRecord, readFasta } from './fasta';
import { OPEN, PAIRED, scoreStructure, zukerReference } from './reference';

/** The CPU folds further records until their squared lengths add up to this. */
const CPU_BUDGET = 1_000_000;

const OWN_TABS = import.meta.glob<string>('./*.wgsl', { query: '?raw', import: 'default', eager: true });
const FILES = ['zuker.wgsl', 'turner.wgsl', 'structure.wgsl'];

const params = z.strictObject({
  n: sizeParam('Bases', [1, MAX_BASES], 300),
  ownObjective: ownObjectiveParam,
  lines: z.enum(['joined', 'separate']).optional().meta({
    title: 'Lines',
    description: 'Whether lines of bases with no name between them are one molecule, or one each.',
    ofInput: 'style',
    advanced: true,
  }),
});

export type Params = z.infer<typeof params>;

interface Problem {
  records: RnaRecord[];
  notes: string[];
  recurrence: Recurrence;
  ownObjective: boolean;
}

export interface Answer {
  /** `mfe` is in kcal/mol, and `structure` in dot-bracket notation. */
  records: { name: string; mfe: number; structure: string }[];
}

export interface Picture {
  /** Left out while the table fills. */
  records?: RnaRecord[];
  /** That of the longest record, in the end. */
  table?: TablePicture;
}

const fasta = (text: string) => async (): Promise<InputFile> => ({ name: 'rna.fasta', text });
const TRNA = '>tRNA-Phe, yeast\nGCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA\n';
const HAIRPINS =
  '>GC stem\nGGCGCGAAAGCGCC\n>AU stem\nAAUAUAUGAAAAUAUAUU\n>bulge\nGGCAGCGAAAGCGCC\n>two arms\nGGCAGCGGCGAAAGCCGCAGGCCUUCGGGCCAGCC\n';

function countBases(records: RnaRecord[]): number {
  return records.reduce((sum, { sequence }) => sum + sequence.length, 0);
}

function structureOf(length: number, { steps }: Solution): string {
  const marks = Array<string>(length).fill('.');
  for (const { i, j, goal } of steps) if (goal === PAIRED && j <= length) [marks[i], marks[j - 1]] = '()';
  return marks.join('');
}

/** The table of the longest record is checked cell by cell. Of the others, only the energies are left. */
async function checkRecords(solver: Solver, records: RnaRecord[], solutions: Solution[]): Promise<Check> {
  let [budget, folded] = [CPU_BUDGET, 0];
  const rescore = async (): Promise<string | undefined> => {
    for (const [index, { name, sequence }] of records.entries()) {
      const { length } = sequence;
      const claimed = solutions[index].root[OPEN];
      const score = scoreStructure(sequence, structureOf(length, solutions[index]));
      if (score !== claimed)
        return `The structure of ${name} scores ${score / 100}, and the table says ${claimed / 100}.`;
      const reference = zukerReference(sequence);
      if (index === records.length - 1 || length > reference.reach || (budget -= length ** 2) < 0) continue;
      const lowestEnergy = (await solveOnCpu(solver.job, reference, length + 1))(0, length)[OPEN];
      if (lowestEnergy !== claimed)
        return `${name} folds to ${lowestEnergy / 100} on the CPU, and the table says ${claimed / 100}.`;
      folded++;
    }
    return undefined;
  };
  const check = await checkOnCpu(solver, zukerReference(records.at(-1)!.sequence), solutions.at(-1)!.steps, rescore);
  if (records.length === 1 || check.kind === 'unchecked') return check;
  const others = `of the other ${formatCount(records.length - 1)}, all scored again and ${formatCount(folded)} folded on the CPU`;
  const method = `for the longest record, ${check.method}; ${others}`;
  return check.kind === 'passed' && folded < records.length - 1
    ? { ...check, by: 'sample', method }
    : { ...check, method };
}

export const workload: TableWorkload<Params, Problem, Answer, Picture> = {
  ...tableWorkload(OWN_TABS, FILES),
  params,
  presets: [
    { id: 'trna', title: 'A transfer RNA', input: fasta(TRNA) },
    { id: 'hairpins', title: 'Four small folds', input: fasta(HAIRPINS) },
    { id: 'random', title: '600 random bases', params: { n: 600 }, slow: { n: 200 }, model: { n: 120 } },
    { id: 'long', title: '3,822 random bases', params: { n: 3822 }, slow: { n: 400 }, model: { n: 200 } },
  ],
  input: { label: 'Sequences', description: 'FASTA with one or many records, or a bare sequence. T is read as U.' },

  prepare({ params: { n, lines, ownObjective }, seed, input }, kernels) {
    const recurrence = readRecurrence(FILES, kernels);
    if (input) return { ...readFasta(input.text, lines), recurrence, ownObjective };
    const random = randomStream(seed, 0);
    const sequence = Array.from({ length: n }, (_, at) => BASES[1 + (random(at) >>> 30)]).join('');
    return { records: [{ name: 'random', sequence }], notes: [], recurrence, ownObjective };
  },
  describe({ records, notes }) {
    const bases = formatPlural(countBases(records), 'base');
    return {
      summary: records.length > 1 ? `${formatCount(records.length)} records, ${bases}` : bases,
      notes,
      picture: { records },
    };
  },

  async setUp(job) {
    const { records, recurrence } = job.problem;
    const byLength = records.toSorted((a, b) => a.sequence.length - b.sequence.length);
    let start = 0;
    const instances = byLength.map(({ sequence: { length } }) => {
      start += length;
      return { points: length + 1, bindings: { record_start: start - length } };
    });
    const solver = await Solver.create(job, {
      recurrence,
      instances,
      size: { noun: 'bases', beyond: 1 },
      data: {
        bases: encode(byLength.map(({ sequence }) => sequence).join('')),
        energies: energiesForKernel(),
        hairpin_by_length: Array.from({ length: instances.at(-1)!.points }, (_, length) => hairpinByLength(length)),
      },
      shade: (parts) => parts[OPEN] / 100,
    });
    return async function* () {
      const { solutions, table } = yield* solver.solve((filling): Picture => ({ table: filling }));
      const solutionOf = new Map(byLength.map((record, index) => [record, solutions[index]]));
      const folds = records.map((record) => {
        const solution = solutionOf.get(record)!;
        return {
          name: record.name,
          mfe: solution.root[OPEN] / 100,
          structure: structureOf(record.sequence.length, solution),
        };
      });
      const lowest = `${Math.min(...folds.map(({ mfe }) => mfe)).toFixed(2)} kcal/mol`;
      return {
        answer: { records: folds },
        summary: folds.length > 1 ? `${formatCount(folds.length)} structures, the lowest at ${lowest}` : lowest,
        work: solver.work,
        picture: { records, table },
        check: () =>
          checkBuiltIn({ solver, solutions, shipped: workload.kernels }, job.problem, partByPart(solver.type), () =>
            checkRecords(solver, byLength, solutions),
          ),
      };
    };
  },

  small: {
    minSize: 8,
    // A cell also tries some hundreds of interior loops, which cost far more than splits.
    effort: ({ records }) => records.reduce((sum, { sequence }) => sum + tableEffort(sequence.length, 2000), 0),
    size: (_, variant) => variant.modelPoints(16) - 1,
    shrink(problem, size) {
      const { records } = problem;
      const total = countBases(records);
      if (total <= size) return { problem, label: `n = ${total}` };
      const longest = records.reduce((a, b) => (b.sequence.length > a.sequence.length ? b : a));
      const sequence = longest.sequence.slice(0, size);
      return { problem: { ...problem, records: [{ ...longest, sequence }] }, label: `n = ${sequence.length}` };
    },
  },
};
