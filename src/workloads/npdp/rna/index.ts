import { z } from 'zod';
import { formatCount, formatPlural } from '../../../format/units';
import { ownObjectiveParam } from '../../common/own-objective';
import { sizeParam } from '../../common/size-param';
import type { InputFile } from '../../workload';
import { type InstanceCheck, checkBuiltIn, checkEach } from '../template/check';
import { partByPart } from '../template/compare';
import { BAND, type TableWorkload, tableEffort, tableWorkload } from '../template/ladder';
import { type Recurrence, readRecurrence } from '../template/recurrence';
import { MAX_ROW_POINTS } from '../template/rows';
import { type Solution, Solver } from '../template/solver';
import type { TablePicture } from '../template/table-picture';
import { encodeRecords, energiesForKernel, hairpinByLength, randomBases } from './energies';
import { MAX_BASES, type RnaRecord, readFasta } from './fasta';
import { OPEN, PAIRED, scoreStructure, zukerReference } from './reference';
import { STRIPS } from './strips';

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

function checkOf({ name, sequence }: RnaRecord, solution: Solution): InstanceCheck<number[]> {
  const rescore = (): string | undefined => {
    const [score, claimed] = [scoreStructure(sequence, structureOf(sequence.length, solution)), solution.root[OPEN]];
    return score === claimed ? undefined : `The structure scores ${score / 100}, and the table says ${claimed / 100}.`;
  };
  return { name, reference: zukerReference(sequence), rescore };
}

export const workload: TableWorkload<Params, Problem, Answer, Picture> = {
  ...tableWorkload(OWN_TABS, FILES, [BAND, STRIPS]),
  params,
  presets: [
    { id: 'trna', title: 'A transfer RNA', race: 'random', input: fasta(TRNA) },
    { id: 'hairpins', title: 'Four small folds', race: 'random', input: fasta(HAIRPINS) },
    {
      id: 'random',
      title: 'Random bases',
      params: { n: 600 },
      faster: { 3: { n: 1200 }, 10: { n: 2400 } },
      slow: { n: 200 },
      model: { n: 120 },
    },
    {
      id: 'long',
      title: 'A long random sequence',
      race: 'random',
      params: { n: 3822 },
      faster: { 10: { n: 10_000 } },
      slow: { n: 400 },
      model: { n: 200 },
    },
  ],
  input: { label: 'Sequences', description: 'FASTA with one or many records, or a bare sequence. T is read as U.' },

  prepare({ params: { n, lines, ownObjective }, seed, input }, kernels) {
    const recurrence = readRecurrence(FILES, kernels);
    if (input) return { ...readFasta(input.text, lines), recurrence, ownObjective };
    return { records: [{ name: 'random', sequence: randomBases(n, seed) }], notes: [], recurrence, ownObjective };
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
    const { records, recurrence, ownObjective } = job.problem;
    const byLength = records.toSorted((a, b) => a.sequence.length - b.sequence.length);
    const { bases, starts } = encodeRecords(byLength.map(({ sequence }) => sequence));
    const instances = byLength.map(({ sequence }, index) => ({
      points: sequence.length + 1,
      bindings: { record_start: starts[index] },
    }));
    const solver = await Solver.create(job, {
      recurrence,
      instances,
      // An objective of one's own may count the bases from the start of its record.
      maxRowPoints: ownObjective || recurrence.readsLength ? 0 : MAX_ROW_POINTS,
      size: { noun: 'bases', beyond: 1 },
      data: {
        bases,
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
            checkEach(solver, solutions, (index) => checkOf(byLength[index], solutions[index])),
          ),
      };
    };
  },

  small: {
    minSize: 8,
    // A cell also tries some hundreds of interior loops.
    effort: ({ records }) => records.reduce((sum, { sequence }) => sum + tableEffort(sequence.length, 500), 0),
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
