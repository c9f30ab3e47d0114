import { LineCounter, isNode, parseDocument } from 'yaml';
import { z } from 'zod';
import { baseName } from '../../format/paths';
import { imageUrlOf } from '../../input/image-url';
import { withoutComments } from '../../input/markdown';
import { Refusal, quote } from '../../input/refusal';
import { decodeText } from '../../input/text';
import type { InputFile } from '../../workloads/workload';
import { MAX_CASES, exerciseSchema, testCase } from '../experiment/exercise-format';
import { type Experiment, FORMAT_VERSION, experimentSchema, parseExperiment } from '../experiment/experiment';
import { fromText } from '../experiment/link';
import { validate } from '../experiment/validation';
import { inputFileOf } from '../experiment/input-file';

// An exercise as a Markdown file: settings in YAML between two lines of `---`, the prompt, and then the hints.

export type ReadFile = (path: string) => Promise<Uint8Array>;

const MAX_CHARACTERS = 200_000;
const FRONT_MATTER = /^---[ \t]*\n([^]*?)^---[ \t]*$/m;
const HINT_HEADING = /^##[ \t]+Hints?[ \t\d]*$/im;
const IMAGE = /!\[[^\]\n]{0,500}\]\((?:<([^>\n]{1,200})>|([^)\s]{1,200}))/g;

const path = z.string().min(1).max(500);
const paths = z.record(z.string().max(500), path);
const files = { input: path.optional(), attachments: paths.optional() };

const settingsSchema = exerciseSchema
  .omit({ id: true, prompt: true, hints: true, images: true, handout: true, digest: true })
  .extend({
    ...experimentSchema.pick({ variant: true, seed: true, params: true }).shape,
    ...files,
    workload: z.string().default('playground'),
    starter: paths,
    solution: paths.optional(),
    /** The tabs that students cannot change. */
    kernels: paths.optional(),
    cases: z.array(testCase.extend(files)).max(MAX_CASES).default([{}]),
    points: exerciseSchema.shape.points.unwrap().optional(),
  });
type Settings = z.infer<typeof settingsSchema>;

function parseSettings(yaml: string): Settings {
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: 'error' });
  // The settings begin on the file's second line.
  const lineOf = (offset: number): number => lineCounter.linePos(offset).line + 1;
  const [fault] = document.errors;
  if (fault) {
    const cause = fault.code === 'BLOCK_AS_IMPLICIT_KEY' ? 'put a text that has a colon between quotes' : fault.message;
    throw new Refusal(`This is not valid YAML: ${cause}.`, { line: lineOf(fault.pos[0]) });
  }
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    throw new Refusal(`The settings are not valid YAML: ${(error as Error).message}.`);
  }
  try {
    return validate(settingsSchema, data, 'This is not a valid exercise');
  } catch (error) {
    const [issue] = settingsSchema.safeParse(data).error!.issues;
    const node = document.getIn([...issue.path, ...('keys' in issue ? issue.keys.slice(0, 1) : [])], true);
    throw new Refusal((error as Error).message, { line: isNode(node) ? lineOf(node.range![0]) : undefined });
  }
}

/** The settings, the prompt and the hints of an exercise's Markdown. */
export function parseExerciseText(original: string): Settings & { prompt: string; hints: string[] } {
  if (original.length > MAX_CHARACTERS) throw new Refusal('It has more than 200,000 characters.');
  const text = original.replace(/\r\n?/g, '\n');
  const front = FRONT_MATTER.exec(text);
  if (front?.index !== 0) throw new Refusal('An exercise begins with its settings, between two lines of ---.');
  const [prompt, ...hints] = withoutComments(text.slice(front[0].length))
    .split(HINT_HEADING)
    .map((section) => section.trim());
  return { ...parseSettings(front[1]), prompt, hints };
}

/** A path that a file names, from the folder that all reading starts in. */
export function resolvePath(file: string, named: string): string {
  const parts = file.split('/').slice(0, -1);
  if (/^([/\\]|[a-z][\w+.-]*:)/i.test(named)) throw new Refusal(`${quote(named)} must be relative to this file.`);
  for (const part of named.split(/[/\\]/).filter((each) => each && each !== '.')) {
    if (part !== '..') parts.push(part);
    else if (parts.pop() === undefined) throw new Refusal(`${quote(named)} lies outside the course's folder.`);
  }
  return parts.join('/');
}

async function mapValues<Value>(
  record: Record<string, string> | undefined,
  load: (value: string) => Promise<Value>,
): Promise<Record<string, Value> | undefined> {
  const entries = Object.entries(record ?? {}).map(async ([name, value]) => [name, await load(value)] as const);
  return entries.length ? Object.fromEntries(await Promise.all(entries)) : undefined;
}

/** The images that some texts show, other than those on the web. */
function imagesIn(texts: string[]): Record<string, string> {
  const sources = texts.flatMap((text) => Array.from(text.matchAll(IMAGE), (match) => match[1] ?? match[2]));
  return Object.fromEntries(sources.filter((source) => !source.includes(':')).map((source) => [source, source]));
}

async function fromMarkdown(text: string, read: ReadFile, withSolution: boolean): Promise<Experiment> {
  const { workload, variant, seed, params, input, attachments, solution, kernels, hints, ...exercise } =
    parseExerciseText(text);
  const textOf = async (named: string): Promise<string> => decodeText(await read(named), named).replace(/\r\n/g, '\n');
  const fileOf = async (named: string): Promise<InputFile> => inputFileOf(baseName(named), await read(named), named);
  const filesOf = async (named: Pick<Settings, keyof typeof files>): Promise<Partial<Experiment>> => ({
    ...(named.input && { input: await fileOf(named.input) }),
    ...(named.attachments && { attachments: await mapValues(named.attachments, fileOf) }),
  });
  const starter = await mapValues(exercise.starter, textOf);
  const hasOtherAnswers = !exercise.open?.length && !!(kernels?.['reference.wgsl'] ?? params?.expectedOutput);
  const solved = withSolution || !hasOtherAnswers ? await mapValues(solution, textOf) : starter;
  const texts = [exercise.prompt, ...hints, ...(exercise.questions ?? []).map(({ prompt }) => prompt)];
  return parseExperiment({
    version: FORMAT_VERSION,
    workload,
    title: exercise.title,
    variant,
    seed,
    params,
    ...(await filesOf({ input, attachments })),
    kernels: { ...solved, ...(await mapValues(kernels, textOf)) },
    exercise: {
      ...exercise,
      starter,
      hints: hints.length ? hints : undefined,
      images: await mapValues(imagesIn(texts), async (named) => imageUrlOf(named, await read(named))),
      cases: await Promise.all(exercise.cases.map(async (each) => ({ ...each, ...(await filesOf(each)) }))),
      points: exercise.points ?? (exercise.parts?.length ? 0 : undefined),
    },
  });
}

/**
 * An exercise from its Markdown file and the files that it names, or from a file that the page saved.
 * Without `solution`, the starter takes the solution's place wherever something else gives the answers.
 */
export async function readExerciseFile(
  file: string,
  read: ReadFile,
  { solution, id }: { solution: boolean; id?: string },
): Promise<Experiment> {
  const text = decodeText(await read(file), file);
  const readNamed: ReadFile = async (named) => read(resolvePath(file, named));
  const experiment = /\.md$/i.test(file)
    ? await fromMarkdown(text, readNamed, solution).catch((error) => {
        throw error instanceof Refusal ? new Refusal(`${file}: ${error.message}`) : error;
      })
    : fromText(text, file);
  if (!experiment.exercise) throw new Refusal(`${file} has no exercise. Make one from it in the page first.`);
  return id === undefined ? experiment : { ...experiment, exercise: { ...experiment.exercise, id } };
}
