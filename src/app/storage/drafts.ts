import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Experiment } from '../../lab/experiment';
import { REGISTRY } from '../../workloads/registry';
import type { InputFile } from '../../workloads/workload';

/** An experiment whose files are stored apart and named by key, so that a keystroke never rewrites a large input. */
export interface Snapshot {
  saved: number;
  experiment: Omit<Experiment, 'input' | 'attachments'>;
  input?: string;
  attachments?: Record<string, string>;
}

export interface Draft extends Snapshot {
  id: string;
  /** Changes with every save. A tab that holds another has been overtaken. */
  revision: string;
}

export interface Version extends Snapshot {
  reason: string;
}

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft };
  /** Both by the draft's id and a key of their own. */
  versions: { key: [string, string]; value: Version };
  files: { key: [string, string]; value: InputFile };
}

const STORES = ['drafts', 'versions', 'files'] as const;
const fileKeys = new WeakMap<InputFile, string>();
let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('lockstep', 1, {
    upgrade: (db) => STORES.forEach((store) => db.createObjectStore(store)),
    terminated: () => (opening = undefined),
  });
  return opening;
}

/** `crypto.randomUUID` is missing on plain HTTP, where the lab still runs on the model. */
export function newKey(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

const allOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

function keyOf(file: InputFile): string {
  if (!fileKeys.has(file)) fileKeys.set(file, newKey());
  return fileKeys.get(file)!;
}

export function snapshotOf({ input, attachments, ...experiment }: Experiment, saved = Date.now()): Snapshot {
  const keys =
    attachments && Object.fromEntries(Object.entries(attachments).map(([name, file]) => [name, keyOf(file)]));
  return { saved, experiment, input: input && keyOf(input), attachments: keys };
}

export function titleOf({ title, workload }: Pick<Experiment, 'title' | 'workload'>): string {
  return title || (REGISTRY.find(({ id }) => id === workload)?.title ?? workload);
}

export interface Save {
  id: string;
  experiment: Experiment;
  /** The revision that this tab last saw, and the one that it writes. */
  from?: string;
  to: string;
  versions: { reason: string; saved: number; experiment: Experiment }[];
}

/** Writes all of it or nothing. False if another tab has saved the draft in between. */
export async function saveDraft({ id, experiment, from, to, versions }: Save): Promise<boolean> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  const [drafts, versionStore, files] = [
    transaction.objectStore('drafts'),
    transaction.objectStore('versions'),
    transaction.objectStore('files'),
  ];
  const write = async (): Promise<boolean> => {
    const stored = await drafts.get(id);
    if (stored && stored.revision !== from) return false;
    const whole = [experiment, ...versions.map((version) => version.experiment)];
    const known = new Set((await files.getAllKeys(allOf(id))).map(([, key]) => key));
    const needed = new Set(
      whole.flatMap(({ input, attachments }) => [...(input ? [input] : []), ...Object.values(attachments ?? {})]),
    );
    for (const file of needed) if (!known.has(keyOf(file))) await files.put(file, [id, keyOf(file)]);
    for (const { reason, saved, experiment: old } of versions)
      await versionStore.put({ ...snapshotOf(old, saved), reason }, [id, newKey()]);
    const draft = { ...snapshotOf(experiment), id, revision: to };
    await drafts.put(draft, id);
    // A view may replace the input with every drag of a vertex; files that nothing names any more must not pile up.
    if (stored && stored.input !== draft.input) {
      const used = [draft, ...(await versionStore.getAll(allOf(id)))].flatMap(({ input, attachments }) => [
        input,
        ...Object.values(attachments ?? {}),
      ]);
      for (const key of known) if (!used.includes(key)) await files.delete([id, key]);
    }
    return true;
  };
  const [written] = await Promise.all([write(), transaction.done]);
  return written;
}

/** The whole experiment of a draft or of one of its versions. Nothing if one of its files is not stored. */
export async function restore(
  id: string,
  { experiment, input, attachments }: Snapshot,
): Promise<Experiment | undefined> {
  const db = await database();
  const read = async (key: string): Promise<InputFile | undefined> => {
    const file = await db.get('files', [id, key]);
    if (file) fileKeys.set(file, key);
    return file;
  };
  const file = input === undefined ? undefined : await read(input);
  const others = await Promise.all(
    Object.entries(attachments ?? {}).map(async ([name, key]) => [name, await read(key)] as const),
  );
  if ((input && !file) || others.some(([, other]) => !other)) return undefined;
  return {
    ...experiment,
    input: file,
    attachments: attachments && (Object.fromEntries(others) as Record<string, InputFile>),
  };
}

const newestFirst = (a: Snapshot, b: Snapshot): number => b.saved - a.saved;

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
  const renamed = draft && {
    ...draft,
    experiment: { ...draft.experiment, title: title || undefined },
    revision: newKey(),
  };
  await Promise.all([renamed && store.put(renamed, id), done]);
}

export async function deleteDraft(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  await Promise.all([
    ...STORES.map((store) => transaction.objectStore(store).delete(store === 'drafts' ? id : allOf(id))),
    transaction.done,
  ]);
}
