import type { z } from 'zod';
import type { Kernel, Machine, MachineInfo } from '../gpu/machine';
import type { Reading } from '../input/reading';
import type { Overrides } from '../wgsl/module';
import type { Check } from './check';

export interface InputFile {
  name: string;
  text: string;
  /** All of a large file, of which `text` is then only the start. Only an input that `streams` is given one. */
  blob?: Blob;
}

/** The part of an experiment that states the problem. */
export interface Statement<Params = Record<string, unknown>> {
  params: Params;
  seed: number;
  input?: InputFile;
  /** Further files, by the names in the workload's `attachments`. */
  attachments?: Record<string, InputFile>;
  /** For `openTable`, which tells the page through it how the input was read. */
  onTable?(reading: Reading): void;
}

/** Parameters, with the text of tabs by file name. */
export interface Recipe<Params = Record<string, unknown>> {
  params: Params;
  kernels: Record<string, string>;
}

export interface Sealed<Params = Record<string, unknown>> extends Recipe<Params> {
  /** What lets a wrong kernel pass this case, each as a clause: `"b" is all zeros`. */
  blindSpots: string[];
}

/** One step of a ladder. Its id, file names, bindings and dispatch shape are part of the stored format. */
export interface Variant<Problem = unknown> {
  id: string;
  title: string;
  /** One sentence: what changed from the step before. */
  summary: string;
  /** Its tabs. The first is the one that the editor opens and compares with the first of the step before. */
  files: string[];
  /** The tab that the editor opens instead, where the user's own work lies in another. */
  opens?: string;
  /** Why it cannot run here, if it cannot. An unedited variant then falls back, visibly. */
  unavailable?(machine: MachineInfo, problem: Problem): string | undefined;
}

/** A tab beyond the variant's own. All tabs of a run are compiled as one WGSL module, but for those that stand `alone`. */
export interface ExtraTab {
  file: string;
  /** Text made from the problem, which can be viewed and not edited. Without it, the file is one of `kernels`. */
  generated?: string;
  alone?: boolean;
  /** The answer is checked against this tab's kernels, so a hazard in it is no fault of the user's kernel. */
  reference?: boolean;
}

export interface Preset<Params = Record<string, unknown>> {
  id: string;
  title: string;
  params?: Partial<Params>;
  /** Replaces some of `params` in the page on a software adapter, so that the preset still ends in seconds. */
  slow?: Partial<Params>;
  /** Replaces some of those again in a page with no WebGPU, where the model runs the preset. */
  model?: Partial<Params>;
  variant?: string;
  seed?: number;
  kernels?: Record<string, string>;
  input?(): Promise<InputFile>;
}

/** What a host program works with. */
export interface Job<Problem> {
  readonly problem: Problem;
  readonly variant: string;
  readonly machine: Machine;
  /** The tabs of this run that the user changed. */
  readonly edited: ReadonlySet<string>;
  /** Whether anyone sees pictures. A run that is not watched may skip them. */
  readonly watched: boolean;
  /** Whether the user is going one step at a time. */
  readonly stepping: boolean;
  /** Compiles an entry point of the run's tabs, or of the one tab `alone`, with the user's edits. */
  compile(entry: string, options?: { overrides?: Overrides; alone?: string }): Promise<Kernel>;
  /** Takes what the view has sent since the last call, such as brush strokes. */
  inbox(): unknown[];
  /** For long loops on the CPU: await it often. It lets Stop through, and costs nothing most of the time. */
  yieldToEventLoop(): Promise<void>;
}

export interface Progress<Picture = unknown> {
  /** Where the run is: "Generation 120". */
  label: string;
  /** From 0 to 1, only where it is truly known. */
  fraction?: number;
  /** Work done so far, in the workload's `unit`. */
  work: number;
  /** New points for the workload's charts: `x` and a value for each series. */
  points?: ({ x: number } & Record<string, number>)[];
  picture?: Picture;
  /** The parameters with which a fresh run would end exactly here. A stopped run's link holds them. */
  reached?: Record<string, unknown>;
  /** If the run is stopped after this, a message from the view makes it go on. Otherwise it starts again. */
  resumable?: boolean;
  /** Parameters that the view's messages have changed, such as strokes. They are the user's work, and go into the draft at once. */
  edits?: Record<string, unknown>;
}

export interface Outcome<Answer, Picture = unknown> {
  /** Plain JSON, in which a long list of numbers is a typed array. It is the same on every machine where the arithmetic is exact. */
  answer: Answer;
  /** The answer in a line: "Sum 500,500". */
  summary: string;
  /** Work done, in the workload's `unit`. */
  work: number;
  /** Bytes that any kernel must move and operations that it must do, where known. They place the run on the roofline. */
  traffic?: { bytes: number; operations: number };
  /** The CPU is part of the algorithm, so the honest time is the wall clock's. */
  hostInLoop?: boolean;
  /** The run ended without a usable answer, as when an iteration diverges. Says why and what to try. */
  failure?: string;
  /** For float answers: a few numbers by which two runs are compared, each within `tolerance`. */
  fingerprint?: { values: number[]; tolerance: number };
  /** As in `Progress`: replaces a time budget by what happened. */
  reached?: Record<string, unknown>;
  picture?: Picture;
  /** Checks the answer with code that shares nothing with the kernels. The run's buffers are still there. */
  check(): Promise<Check> | Check;
}

/**
 * The timed part of a host program. It is called again to repeat a short run for timing, so it first resets
 * whatever it changes. It is also called again when the view sends a message to a run that has finished.
 */
export type Program<Answer, Picture = unknown> = () => AsyncGenerator<Progress<Picture>, Outcome<Answer, Picture>>;

export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  /** `dashed` is for a bound or a prediction. */
  series: { key: string; label: string; style?: 'dashed' }[];
  logY?: boolean;
}

export interface BenchCase<Params = Record<string, unknown>> {
  case: string;
  params: Partial<Params>;
  variant?: string;
  seed?: number;
  /** `small` asks for the input of the small case. */
  input?(small: boolean): Promise<InputFile>;
  /** Replaces some of `params` on a GPU that is too small or too slow for the full case. */
  small: Partial<Params>;
  /** A program in bench/ and the case that it prints, or a published figure as a rate. */
  peer: { name: string } & ({ program: 'cuda' | 'cover'; case: string } | { rate: number });
  /** Where the peer counts in another unit: how many of its runs make the same work. */
  peerRuns?: number;
  /** The ratio to the peer that Lockstep aims at. */
  target: number;
}

export interface Workload<Params = Record<string, unknown>, Problem = unknown, Answer = unknown, Picture = unknown> {
  /**
   * A strict object in which every field has a default or is optional, and has `.meta({ title, description })`.
   * Also in `meta`: `generated` (unused once there is an input), `advanced` (folded away), `hidden` (set by the view),
   * `onlyFor` (shown while other parameters have one of these values: `{ puzzle: ['queens'] }`), `ofInput`
   * (describes the input's `column`, `style` or `lines`, and is dropped when it no longer fits the input).
   */
  params: z.ZodType<Params>;
  /** The first one opens from the home page, and ends in seconds on an integrated GPU. */
  presets: Preset<Params>[];
  /** A preset's parameters for running on the input that `before` ran on. Nothing if it needs its own data. */
  keepInput?(preset: Partial<Params>, before: Partial<Params>): Partial<Params> | undefined;
  /**
   * With `streams`, `prepare` reads a large file from its `blob`, and the limit of 500 MB does not hold.
   * With `images`, the page turns a chosen photo into plain PPM.
   */
  input?: { label: string; description: string; streams?: boolean; images?: boolean };
  attachments?: Record<string, { label: string; description: string }>;
  /** The text of every tab that can be edited, by file name. */
  kernels: Record<string, string>;
  /** From naive to tuned. */
  variants: Variant<Problem>[];
  /** What `work` counts, per second: "B/s". */
  unit: string;
  /** `work` and `traffic` count the bytes that dispatches bind. The lab has the model find how many of them are touched. */
  workIsBytesBound?: boolean;
  charts?: Chart[];
  benchmarks?: BenchCase<Params>[];

  /** Reads and validates the input, or throws a `Refusal`. Large generated data waits for `setUp`. */
  prepare(statement: Statement<Params>, kernels: Record<string, string>): Problem | Promise<Problem>;
  /** The problem in a line, what was done with the input, and the picture before any run. */
  describe(problem: Problem): { summary: string; notes?: string[]; picture?: Picture };
  /** The fastest variant that is right for this problem. By default, the last available one. */
  choose?(problem: Problem, machine: MachineInfo): string;
  tabs?(problem: Problem, variant: string, machine: MachineInfo): ExtraTab[];
  /** Compiles, allocates and uploads, none of which is timed. */
  setUp(job: Job<Problem>): Promise<Program<Answer, Picture>>;
  /** Times good CPU code on (a sample of) the problem for about 100 ms. The rate is in `unit`. */
  baseline?(problem: Problem): { name: string; rate: number };
  /**
   * For exercises, where the check is not the workload's own: parameters and fixed tabs under which only the right
   * answer passes, and which do not show how it is found. `solve` runs a recipe on the model.
   */
  seal?(recipe: Recipe<Params>, solve: (recipe: Recipe<Params>) => Promise<Answer>): Promise<Sealed<Params>>;
  /** How to make the problem small enough for the model. */
  small: {
    /** The smallest size that makes sense. */
    least: number;
    /** The parameter that sets the size, if it is not `n`. */
    param?: string;
    /** Grows as the work does, in any unit: n³ for a table of intervals. The model's time is forecast from it. */
    effort(problem: Problem): number;
    /** A size with at least three workgroups and a ragged tail. `lanes` finds the largest workgroup size in the tabs. */
    size(problem: Problem, variant: string, lanes: () => number): number;
    /** The problem at that size, or itself if it is no larger, and words for it: "n = 777". */
    shrink(problem: Problem, size: number): { problem: Problem; label: string };
    /**
     * For kernels that may be right at their own size only. Before a run on the GPU the model then keeps the size,
     * and runs this many workgroups of each dispatch, or all of them where there is no sample.
     */
    sample?(problem: Problem): { problem: Problem; workgroups: number; label: string } | undefined;
  };
}

/** Keys the result of `import.meta.glob` on `.wgsl` files by file name. */
export function byFileName(texts: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice(path.lastIndexOf('/') + 1), text]));
}
