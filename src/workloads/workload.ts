import type { z } from 'zod';
import type { Hazard, Warning } from '../agpu/report';
import type { Kernel, Limits, Machine, MachineInfo } from '../gpu/machine';
import type { Reading } from '../input/reading';
import type { Overrides } from '../wgsl/module';
import type { Diagnostic, Source } from '../wgsl/source';
import type { Check } from './check';
import type { Simulation } from './simulation';
import type { Tuning } from './tuning';

export interface InputFile {
  name: string;
  text: string;
  /** For a binary file, whose bytes are then in `text`. */
  encoding?: 'base64';
  /** All of a large file, of which `text` is then only the start. Only an input that accepts a `large-table` is given one. */
  blob?: Blob;
}

/** What the page shows of an input, even one that is then refused. */
export interface Preview {
  /** How a table was read. It fills as the rows go by. */
  reading?: Reading;
  /** For the workload's view, which can then show the place at fault. */
  picture?: unknown;
}

/** The part of an experiment that states the problem. */
export interface Statement<Params = Record<string, unknown>> {
  params: Params;
  seed: number;
  /** For a workload that `hasProblemPerVariant`. */
  variant?: string;
  input?: InputFile;
  /** Further files, by the names in the workload's `attachments`. */
  attachments?: Record<string, InputFile>;
  /** Hears what `prepare` has understood so far. `openTable` calls it, if it is given the statement. */
  onPreview?(preview: Preview): void;
  /** Lets a host program run on the model for a moment, and gives the hazards that it showed. */
  tryOnModel?(host: (machine: Machine) => Promise<void>, cuda?: CudaRules): Promise<Hazard[]>;
}

/**
 * One step of a ladder. Its id, file names, bindings and dispatch shape are part of the stored format.
 * Where steps are dispatched differently, a workload extends this with what differs, and finds it in `job.variant`.
 */
export interface Variant<Problem = unknown> {
  id: string;
  title: string;
  /** One sentence: what changed from the step before. */
  summary: string;
  /** Its tabs. The first is the one that the editor opens and compares with the first of the step before. */
  files: string[];
  /** Why it cannot run here, if it cannot. An unedited variant then falls back, visibly. */
  unavailable?(machine: MachineInfo, problem: Problem): string | undefined;
  /** Whether it would keep a race waiting for minutes or more. It can still be run by itself. */
  isTooSlowToRace?(problem: Problem): boolean;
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
  /**
   * `params` suit a laptop's integrated GPU. In the page, on a GPU that is measured to be at least so many times as
   * fast, these replace some of them. A desktop card is 4 to 16 times as fast. No buffer may pass 1 GiB.
   */
  faster?: Record<number, Partial<Params>>;
  /** Replaces some of `params` in the page on a software adapter, so that the preset still ends in seconds. */
  slow?: Partial<Params>;
  /** Replaces some of those again in a page with no WebGPU, where the model runs the preset. */
  model?: Partial<Params>;
  /** Where this one is too small to tell the ladder's steps apart, or too large for the first: the preset that Race opens. */
  race?: string;
  variant?: string;
  seed?: number;
  kernels?: Record<string, string>;
  input?(): Promise<InputFile>;
}

/** What a host program works with. */
export interface Job<Problem, OwnVariant = Variant<Problem>> {
  readonly problem: Problem;
  readonly variant: OwnVariant;
  readonly machine: Machine;
  readonly tuning: Tuning;
  /** The tabs of this run that the user changed. */
  readonly edited: ReadonlySet<string>;
  /** Whether anyone sees pictures. A run that is not watched may skip them. */
  readonly watched: boolean;
  /** Whether the user is going one step at a time. */
  readonly stepping: boolean;
  /** Compiles an entry point of the run's tabs, or of the one tab `alone`, with the user's edits and then its own `edit`. */
  compile(
    entry: string,
    options?: { overrides?: Overrides; alone?: string; edit?(source: Source): Source },
  ): Promise<Kernel>;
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
  /** Goes on from here, if the run is stopped and the view then sends a message. Without it, the run starts again. */
  resume?: Program<unknown, Picture>;
  /** Parameters that the view's messages have changed, such as strokes. They are the user's work, and go into the draft at once. */
  edits?: Record<string, unknown>;
}

/** A library in one header, such as stb_image.h, is the longest thing that a tab holds. */
export const MAX_TAB_CHARACTERS = 500_000;

export const SAVE_FORMATS = ['npy', 'csv', 'png'] as const;
export type SaveFormat = (typeof SAVE_FORMATS)[number];

export interface Outcome<Answer, Picture = unknown> {
  /** Plain JSON, in which a long list of numbers is a typed array. It is the same on every machine where the arithmetic is exact. */
  answer: Answer;
  /** For a long answer: a few numbers that depend on all of it. Its digest is then made from these. */
  checksums?: unknown;
  /** What the host program has found wrong itself, beside what the model finds. */
  hazards?: Hazard[];
  warnings?: Warning[];
  /** What the user should know of how this run went. */
  notes?: string[];
  /** The answer in a line: "Sum 500,500". */
  summary: string;
  /** Work done, in the workload's `unit`. */
  work: number;
  /** Bytes that any kernel must move and operations that it must do, where known. They place the run on the roofline. Operations that the user has stated give the rate that is shown. */
  traffic?: { bytes: number; operations: number; isStated?: boolean };
  /** The CPU is part of the algorithm, so the honest time is the wall clock's. */
  hostInLoop?: boolean;
  /** The run ended without a usable answer, as when an iteration diverges. Says why and what to try. */
  failure?: string;
  /** For float answers: a few numbers by which two runs are compared, each within `tolerance`. */
  fingerprint?: { values: number[]; tolerance: number };
  /** As in `Progress`: replaces a time budget by what happened. */
  reached?: Record<string, unknown>;
  picture?: Picture;
  /** Goes on from here, if the view sends a message. */
  resume?: Program<Answer, Picture>;
  /** Answers the view from the run's buffers, for what is too large to be in the picture. */
  query?(request: unknown): Promise<unknown>;
  /** One of the run's buffers as a file, in parts. */
  save?(buffer: string, format: SaveFormat): AsyncGenerator<Uint8Array>;
  /** The files that a user's program has written. */
  files?: { name: string; bytes: Uint8Array<ArrayBuffer> }[];
  /** Checks the answer with code that shares nothing with the kernels. The run's buffers are still there. */
  check(): Promise<Check> | Check;
}

/** The timed part of a host program. A short run is repeated for timing, so each call first resets whatever it changes. */
export type Program<Answer, Picture = unknown> = () => AsyncGenerator<Progress<Picture>, Outcome<Answer, Picture>>;

/** A number that a sweep can vary: a parameter, or a `member` of one. */
export interface Knob {
  param: string;
  member?: string;
  title: string;
  value: number;
  isInteger: boolean;
  min?: number;
  max?: number;
  /** It is meant to change how the problem is solved, and not the answer. */
  tunes?: boolean;
}

export interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  /** `dashed` is for a bound or a prediction. */
  series: { key: string; label: string; style?: 'dashed' }[];
  logY?: boolean;
}

/** Parameters, with the text of tabs by file name. */
export interface ParamsAndKernels<Params = Record<string, unknown>> {
  params: Params;
  kernels: Record<string, string>;
}

export interface SealTerms {
  /** What of the launch is the students' own. */
  open: ('passes' | 'buffers' | 'overrides')[];
  /** Students may see the kernel that gives the answers. */
  keepsReference: boolean;
  /** Its answers stay in memory, unless they are abridged. */
  isLarge: boolean;
}

export interface SealedCase<Params = Record<string, unknown>> extends ParamsAndKernels<Params> {
  /** The parameters with answers that are short enough for a link. */
  abridged?(): Params;
  /** The buffers that are checked, and the attachments that are used. */
  outputs?: string[];
  attachments?: string[];
  /** What lets a wrong kernel pass this case, each as a clause: `"b" is all zeros`. */
  blindSpots: string[];
}

/**
 * What the lab needs where the user writes the whole program, so that the workload knows neither its answer, nor its
 * work, nor at what sizes it is right. Its `work` and `traffic` count the bytes that dispatches bind, and the model
 * finds how many of those are touched.
 */
export interface UserProgram<Params, Problem, Answer> {
  /**
   * In place of a smaller problem, the model runs this many workgroups of each dispatch before a run on the GPU.
   * Nothing for a problem that is small enough to run whole. A sample `isUnlike` the run if its missing data decides
   * how much work there is, and then says nothing about the run's bytes.
   */
  sample(problem: Problem): { problem: Problem; workgroups: number; label: string; isUnlike?: boolean } | undefined;
  /**
   * For an exercise: parameters and fixed tabs under which only the right answer passes, and which do not show how it
   * is found. `solve` runs a program, and gives nothing where the case is to stay without its answer.
   */
  seal(
    solution: ParamsAndKernels<Params> & { problem: Problem },
    solve: (program: ParamsAndKernels<Params>) => Promise<Answer | undefined>,
    terms: SealTerms,
  ): Promise<SealedCase<Params>>;
  /** The bytes of its buffers, where they are known before it runs. */
  bytes?(problem: Problem): number;
  /** The guessed setting that may have caused a hazard. */
  suspect?(problem: Problem, hazard: Hazard): Hazard['guess'];
  /** The parameters with their guesses written in, so that they no longer follow the kernel. Nothing if they have none. */
  settled?(problem: Problem): Params | undefined;
  /** A preset's parameters for running on the input that `before` ran on. Nothing if it needs its own data. */
  keepInput(preset: Partial<Params>, before: Partial<Params>): Partial<Params> | undefined;
}

/** What the model needs to know to run kernels that are translated from CUDA. */
interface CudaRules {
  /** What CUDA allows beyond WebGPU's limits. The model takes that much. */
  limits: Partial<Limits>;
  /** The translation's own workgroup variables and buffers, which may be read before anything has written them. */
  zeroed: string[];
}

/** For a workload whose tabs are CUDA, which its host program translates. */
export interface CudaSupport<Problem> extends CudaRules {
  /** Whether the program times its own kernels. */
  timesItself(problem: Problem): boolean;
  /** The compiler's remarks on the tabs. */
  diagnose(problem: Problem): Diagnostic[];
  /** The WGSL of each kernel that translates, with its map to the tabs. */
  sources(problem: Problem): Source[];
}

/** How to make a problem small enough for the model. */
export interface Shrinker<Problem, OwnVariant = Variant<Problem>> {
  /** The smallest size that makes sense. */
  minSize: number;
  /** The parameter that sets the size, if it is not `n`. */
  sizeParam?: string;
  /** Grows as the work does, in any unit: n³ for a table of intervals. The model's time is forecast from it. */
  effort(problem: Problem): number;
  /** A size with at least three workgroups and a ragged tail. `lanes` finds the largest workgroup size in the tabs. */
  size(problem: Problem, variant: OwnVariant, lanes: () => number): number;
  /** The problem at that size, or itself if it is no larger, and words for it: "n = 777". */
  shrink(problem: Problem, size: number): { problem: Problem; label: string };
}

export interface Workload<
  Params = Record<string, unknown>,
  Problem = unknown,
  Answer = unknown,
  Picture = unknown,
  OwnVariant extends Variant<Problem> = Variant<Problem>,
> {
  /**
   * A strict object in which every field has a default or is optional, and has `.meta({ title, description })`.
   * Also in `meta`: `generated` (unused once there is an input), `advanced` (folded away), `hidden` (set by the view),
   * `onlyFor` (shown while other parameters have one of these values: `{ puzzle: ['queens'] }`), `ofInput`
   * (describes the input's `column`, `style` or `lines`, and is dropped when it no longer fits the input),
   * `suitsInput` (a preset's value is dropped when the user replaces the preset's input in the page).
   */
  params: z.ZodType<Params>;
  /** The first one opens from the home page, and ends in seconds on an integrated GPU. */
  presets: Preset<Params>[];
  input?: {
    label: string;
    description: string;
    /**
     * Beside text of up to 500 MB. `prepare` reads a `large-table` from its `blob`, at any size.
     * The page turns an `image` into plain PPM.
     */
    accepts?: 'large-table' | 'image';
  };
  /** One that accepts `data` may be binary, as a `.npy` file or a photo is. */
  attachments?: Record<string, { label: string; description: string; accepts?: 'data' }>;
  /** It takes attachments of any name, binary ones too. Its parameters say what each is for, and its form chooses them. */
  takesAnyAttachment?: boolean;
  /** The text of every tab that can be edited, by file name. */
  kernels: Record<string, string>;
  /** Further tabs that the user has brought, with the text that they came with. `prepare` gets these too. */
  ownTabs?(params: Params): Record<string, string>;
  /** The tabs whose text is part of the problem. `prepare` gets these, and an edit of any other does not read the input again. */
  problemTabs?: string[];
  /** Each variant has its own buffers and passes. So it is chosen first, by the machine alone, and `prepare` gets its tabs too. */
  hasProblemPerVariant?: boolean;
  /** The tab that the user is meant to write. The editor opens it, and otherwise the variant's first. */
  userTab?: string;
  /** From naive to tuned. */
  variants: OwnVariant[];
  /** What `work` counts, per second: "B/s". */
  unit: string;
  charts?: Chart[];
  small: Shrinker<Problem, OwnVariant>;
  userProgram?: UserProgram<Params, Problem, Answer>;
  cuda?: CudaSupport<Problem>;
  /** For a problem that `plays` on in the page, once a run has checked one step. It may go on from an `earlier` state. */
  simulation?: {
    plays(problem: Problem): boolean;
    open(job: Job<Problem, OwnVariant>, earlier?: Simulation): Promise<Simulation<Picture>>;
  };

  /** Reads and validates the input, or throws a `Refusal`. Large generated data waits for `setUp`. */
  prepare(statement: Statement<Params>, problemTabs: Record<string, string>): Problem | Promise<Problem>;
  /** The problem in a line, what was done with the input, the picture before any run, and what was `decided` for parameters that are not set. */
  describe(problem: Problem): {
    summary: string;
    notes?: string[];
    picture?: Picture;
    decided?: Partial<Params>;
    knobs?: Knob[];
  };
  /** The fastest variant that is right for this problem. By default, the last available one. */
  choose?(problem: Problem, machine: MachineInfo, tuning: Tuning): string | undefined;
  tabs?(problem: Problem, variant: OwnVariant): ExtraTab[];
  /** For figures: by a buffer's name, the elements in each of its rows. */
  rowLengths?(problem: Problem): Map<string, number>;
  /** Whether its results decide how long a run goes on. Without a real run, only its start can then be explained. */
  isOpenEnded?(problem: Problem): boolean;
  /** What one unit of work takes at the least: bytes of global memory, and arithmetic instructions. They give a GPU's peak rate. */
  unitCost?(problem: Problem, variant: OwnVariant): { bytes: number; instructions: number };
  /** Compiles, allocates and uploads, none of which is timed. */
  setUp(job: Job<Problem, OwnVariant>): Promise<Program<Answer, Picture>>;
  /** Times good CPU code on (a sample of) the problem for about 100 ms. The rate is in `unit`. */
  baseline?(problem: Problem): { name: string; rate: number };
}

/** Keys the result of `import.meta.glob` on `.wgsl` files by file name. */
export function byFileName(texts: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice(path.lastIndexOf('/') + 1), text]));
}
