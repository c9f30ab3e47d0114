import {
  type Snapshot,
  type WholeVersion,
  type Work,
  editedFiles,
  getDraft,
  listVersions,
  newKey,
  restore,
  saveDraft,
  snapshotOf,
} from '../../storage/drafts';
import { readSession, writeSession } from '../../storage/session';
import { dismiss, notify } from '../notices';
import { replaceAddress } from '../route';
import { exportExperiment } from './files';

const UNSAVED = 'Your changes are not being saved: this browser’s storage is full or switched off.';
const OVERTAKEN = 'This experiment was changed in another tab, so your changes here are kept as a copy.';

/** What a tab was about to save. It is written at once, so that a reload in the middle of a save loses no keystroke. */
interface Journal extends Snapshot {
  revisions: (string | undefined)[];
  savedTitle?: string;
}

export interface KeptVersion {
  reason: string;
  saved: number;
  /** The files that were edited in it. */
  edited: string[];
  load(): Promise<Work | undefined>;
}

/** Keeps one experiment as a draft. Nothing is stored until the first change, so opening a link overwrites nothing. */
export class DraftAutosaver {
  private versions: WholeVersion[] = [];
  private lastVersion?: string;
  private latest?: Work;
  private writing = false;
  private nextRevision = newKey();
  private unsaved = false;
  /** Makes sure that a reload finds the draft. Nothing does once the page has gone on to something else. */
  onSave?: (id: string) => void = (id) => replaceAddress(`draft/${id}`);

  constructor(
    private id = newKey(),
    private revision?: string,
    /** The title as this tab last read or wrote it. */
    private savedTitle?: string,
  ) {}

  static async open(id: string): Promise<{ autosaver: DraftAutosaver; work: Work } | undefined> {
    const draft = await getDraft(id);
    const journal = readSession<Journal>(`journal/${id}`);
    const recovered = journal && (await restore(id, journal));
    const work = recovered ?? (draft && (await restore(id, draft)));
    if (!work) return undefined;
    if (!recovered) return { autosaver: new DraftAutosaver(id, draft!.revision, work.experiment.title), work };
    // If another tab has saved since the journal was written, saving it makes a copy.
    const ours = journal.revisions.includes(draft?.revision);
    const autosaver = new DraftAutosaver(id, ours ? draft?.revision : undefined, draft?.experiment.title);
    if (draft && work.experiment.title === journal.savedTitle) work.experiment.title = draft.experiment.title;
    autosaver.store(recovered);
    return { autosaver, work };
  }

  private readonly warn = (event: Event): void => event.preventDefault();

  save(work: Work): void {
    this.store(work);
    this.onSave?.(this.id);
  }

  private store(work: Work): void {
    this.latest = work;
    this.unsaved = true;
    this.journal(work);
    if (!this.writing) void this.write();
  }

  private journal(work?: Work): void {
    const { revision, nextRevision, savedTitle } = this;
    writeSession(
      `journal/${this.id}`,
      work && { ...snapshotOf(work), revisions: [revision, nextRevision], savedTitle },
    );
  }

  private async write(): Promise<void> {
    this.writing = true;
    try {
      if (!this.revision) void navigator.storage?.persist?.();
      while (this.unsaved) {
        const { title } = this.latest!.experiment;
        const save = {
          id: this.id,
          work: this.latest!,
          keepTitle: title === this.savedTitle,
          from: this.revision,
          to: this.nextRevision,
          versions: [...this.versions],
        };
        this.unsaved = false;
        if (await saveDraft(save)) {
          this.versions.splice(0, save.versions.length);
          [this.revision, this.nextRevision, this.savedTitle] = [save.to, newKey(), title];
          this.journal(this.unsaved ? this.latest : undefined);
        } else {
          this.journal();
          [this.id, this.revision] = [newKey(), undefined];
          notify(OVERTAKEN);
          this.save(this.latest!);
        }
      }
      removeEventListener('beforeunload', this.warn);
      dismiss(UNSAVED);
    } catch {
      addEventListener('beforeunload', this.warn);
      notify(UNSAVED, { label: 'Download', run: () => exportExperiment(this.latest!.experiment) });
    } finally {
      this.writing = false;
    }
  }

  /** Leaves a version that can be restored, unless it equals the one before. */
  mark(reason: string, work: Work): void {
    const content = JSON.stringify(snapshotOf(work, 0));
    if (content === this.lastVersion) return;
    this.lastVersion = content;
    this.versions.push({ ...work, reason, saved: Date.now() });
    if (this.latest || this.revision) this.save(this.latest ?? work);
  }

  async history(): Promise<KeptVersion[]> {
    const { id } = this;
    const waiting = this.versions
      .map((version) => ({ ...version, edited: editedFiles(version), load: async () => version }))
      .reverse();
    const stored = await listVersions(id).catch(() => []);
    const others = stored.filter(({ saved }) => !waiting.some((version) => version.saved === saved));
    return [
      ...waiting,
      ...others.map((version) => ({
        ...version,
        edited: editedFiles(version),
        load: () => restore(id, version),
      })),
    ];
  }
}
