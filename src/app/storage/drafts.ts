import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Experiment } from '../../lab/experiment/experiment';
import { REGISTRY } from '../../workloads/registry';
import type { InputFile } from '../../workloads/workload';

/** An experiment with where it came from, which a link or a file does not say. */
export interface Work {
  experiment: Experiment;
  /** The kernels of the preset that it began as. */
  starter?: Record<string, string>;
  /** The id of the course's unit in whose lesson it was begun. */
  lesson?: string;
}

/** Work whose files are stored apart and named by key, so that a keystroke never rewrites a large input. */
export interface Snapshot extends Omit<Work, 'experiment'> {
  saved: number;
  experiment: Omit<Experiment, 'input' | 'attachments'>;
  input?: string;
  attachments?: Record<string, string>;
}

export interface Draft extends Snapshot {
  id: string;
  /** Changes with every save, and not with a new name. A tab that holds another has been overtaken. */
  revision: string;
}

export interface Version extends Snapshot {
  reason: string;
}

export interface WholeVersion extends Work {
  reason: string;
  saved: number;
}

/** A draft with its versions, newest first, and with their files in place. */
export interface WholeDraft extends Work {
  id: string;
  saved: number;
  versions: WholeVersion[];
}

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft };
  /** Both by the draft's id and a key of their own. */
  versions: { key: [string, string]; value: Version };
  files: { key: [string, string]; value: InputFile };
}

const STORES = ['drafts', 'versions', 'files'] as const;
const CHANNEL = 'lockstep-drafts';
const fileKeys = new WeakMap<InputFile, string>();
let opening: Promise<IDBPDatabase<Schema>> | undefined;
let announcer: BroadcastChannel | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('lockstep', 1, {
    upgrade: (db) => STORES.forEach((store) => db.createObjectStore(store)),
    terminated: () => (opening = undefined),
  });
  return opening;
}

function announceChange(): void {
  announcer ??= new BroadcastChannel(CHANNEL);
  announcer.postMessage('changed');
}

/** Calls back now, and whenever any tab saves, renames or deletes a draft. Returns what stops that. */
export function watchDrafts(listed: (drafts: Draft[]) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  // Where storage is forbidden there is nothing to list, and the workbench says so when it matters.
  const list = (): void => void listDrafts().then(listed, () => undefined);
  channel.addEventListener('message', list);
  list();
  return () => channel.close();
}

/** `crypto.randomUUID` is missing on plain HTTP, where the lab still runs on the model. */
export function newKey(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

const allOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export function keyOf(file: InputFile): string {
  if (!fileKeys.has(file)) fileKeys.set(file, newKey());
  return fileKeys.get(file)!;
}

/** The files of an experiment, or the keys of a snapshot's. */
export function filesIn<File>({ input, attachments }: { input?: File; attachments?: Record<string, File> }): File[] {
  return [...(input ? [input] : []), ...Object.values(attachments ?? {})];
}

export function snapshotOf({ experiment: whole, starter, lesson }: Work, saved = Date.now()): Snapshot {
  const { input, attachments, ...experiment } = whole;
  const keys =
    attachments && Object.fromEntries(Object.entries(attachments).map(([name, file]) => [name, keyOf(file)]));
  return { saved, experiment, starter, lesson, input: input && keyOf(input), attachments: keys };
}

/** Puts a snapshot's files back in. Nothing if one of them is missing. */
export function workOf(snapshot: Snapshot, files: Map<string, InputFile>): Work | undefined {
  if (!filesIn(snapshot).every((key) => files.has(key))) return undefined;
  const { experiment, starter, lesson, input, attachments } = snapshot;
  const attached =
    attachments && Object.fromEntries(Object.entries(attachments).map(([name, key]) => [name, files.get(key)!]));
  return {
    experiment: { ...experiment, input: input ? files.get(input) : undefined, attachments: attached },
    starter,
    lesson,
  };
}

export function titleOf({ title, workload }: Pick<Experiment, 'title' | 'workload'>): string {
  return title || (REGISTRY.find(({ id }) => id === workload)?.title ?? workload);
}

/** The tabs that the user has changed. */
export function editedFiles({ experiment, starter }: Pick<Snapshot, 'experiment' | 'starter'>): string[] {
  const originals = experiment.exercise?.handout ? experiment.exercise.starter : starter;
  const files = Object.keys((experiment.exercise?.handout ? originals : experiment.kernels) ?? {});
  return files.filter((file) => experiment.kernels?.[file] !== originals?.[file]);
}

export interface Save {
  id: string;
  work: Work;
  saved?: number;
  /** The revision that this tab last saw, and the one that it writes. */
  from?: string;
  to: string;
  /** Leaves the stored title as it is, since the draft may have been renamed elsewhere. */
  keepTitle?: boolean;
  /** Versions to add. */
  versions: WholeVersion[];
}

/** Writes all of it or nothing. False if another tab has saved the draft in between. */
export async function saveDraft({ id, work, saved, from, to, keepTitle, versions }: Save): Promise<boolean> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const [drafts, versionStore, files] = [
    transaction.objectStore('drafts'),
    transaction.objectStore('versions'),
    transaction.objectStore('files'),
  ];
  const write = async (): Promise<boolean> => {
    const stored = await drafts.get(id);
    if (stored && stored.revision !== from) return false;
    const known = new Set((await files.getAllKeys(allOf(id))).map(([, key]) => key));
    const needed = new Set([work, ...versions].flatMap(({ experiment }) => filesIn(experiment)));
    for (const file of needed) if (!known.has(keyOf(file))) await files.put(file, [id, keyOf(file)]);
    for (const version of versions)
      await versionStore.put({ ...snapshotOf(version, version.saved), reason: version.reason }, [id, newKey()]);
    const draft = { ...snapshotOf(work, saved), id, revision: to };
    if (stored && keepTitle) draft.experiment.title = stored.experiment.title;
    await drafts.put(draft, id);
    // A view may replace the input with every drag of a vertex; files that nothing names any more must not pile up.
    if (stored && filesIn(stored).some((key) => !filesIn(draft).includes(key))) {
      const used = [draft, ...(await versionStore.getAll(allOf(id)))].flatMap((snapshot) => filesIn(snapshot));
      for (const key of known) if (!used.includes(key)) await files.delete([id, key]);
    }
    return true;
  };
  const [written] = await Promise.all([write(), transaction.done]);
  announceChange();
  return written;
}

async function readFiles(
  store: { get(key: [string, string]): Promise<InputFile | undefined> },
  id: string,
  snapshots: Snapshot[],
): Promise<Map<string, InputFile>> {
  const files = new Map<string, InputFile>();
  for (const key of new Set(snapshots.flatMap((snapshot) => filesIn(snapshot)))) {
    const file = await store.get([id, key]);
    if (!file) continue;
    fileKeys.set(file, key);
    files.set(key, file);
  }
  return files;
}

/** The whole of one state of a draft. Nothing if one of its files is not stored. */
export async function restore(id: string, snapshot: Snapshot): Promise<Work | undefined> {
  const { store } = (await database()).transaction('files');
  return workOf(snapshot, await readFiles(store, id, [snapshot]));
}

const newestFirst = (a: Snapshot, b: Snapshot): number => b.saved - a.saved;

/** The versions whose files are all there. */
export function wholeVersions(versions: Version[], files: Map<string, InputFile>): WholeVersion[] {
  return versions.flatMap((version) => {
    const work = workOf(version, files);
    return work ? [{ ...work, reason: version.reason, saved: version.saved }] : [];
  });
}

/** A draft as it is stored now. It is read in one transaction, so that a save in another tab cannot tear it. */
export async function readDraft(id: string, { withVersions = false } = {}): Promise<WholeDraft> {
  const transaction = (await database()).transaction(STORES);
  const draft = await transaction.objectStore('drafts').get(id);
  if (!draft) throw new Error('This experiment has been deleted.');
  const versions = withVersions ? (await transaction.objectStore('versions').getAll(allOf(id))).sort(newestFirst) : [];
  const files = await readFiles(transaction.objectStore('files'), id, [draft, ...versions]);
  const work = workOf(draft, files);
  if (!work) throw new Error('This browser has lost the experiment’s input file.');
  return { ...work, id, saved: draft.saved, versions: wholeVersions(versions, files) };
}

export async function getDraft(id: string): Promise<Draft | undefined> {
  return (await database()).get('drafts', id);
}

export async function listDrafts(): Promise<Draft[]> {
  return (await (await database()).getAll('drafts')).sort(newestFirst);
}

export async function listVersions(id: string): Promise<Version[]> {
  return (await (await database()).getAll('versions', allOf(id))).sort(newestFirst);
}

export async function renameDraft(id: string, title: string): Promise<void> {
  const { store, done } = (await database()).transaction('drafts', 'readwrite');
  const draft = await store.get(id);
  const renamed = draft && { ...draft, experiment: { ...draft.experiment, title: title || undefined } };
  await Promise.all([renamed && store.put(renamed, id), done]);
  announceChange();
}

export async function deleteDraft(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    ...STORES.map((store) => transaction.objectStore(store).delete(store === 'drafts' ? id : allOf(id))),
    transaction.done,
  ]);
  announceChange();
}
