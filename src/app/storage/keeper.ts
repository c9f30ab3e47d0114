import type { Experiment } from '../../lab/experiment';
import { dismiss, notify } from '../shell/notify';
import { type Save, type Snapshot, getDraft, listVersions, newKey, restore, saveDraft, snapshotOf } from './drafts';
import { exportExperiment } from './files';

const UNSAVED = 'Your changes are not being saved: this browser’s storage is full or switched off.';
const OVERTAKEN = 'This experiment was changed in another tab, so your changes here are kept as a copy.';

/** What a tab was about to save. It is written at once, so that a reload in the middle of a save loses no keystroke. */
interface Journal extends Snapshot {
  revisions: (string | undefined)[];
}

export interface KeptVersion {
  reason: string;
  saved: number;
  /** The files that were edited in it. */
  edited: string[];
  load(): Promise<Experiment | undefined>;
}

/** Keeps one experiment as a draft. Nothing is stored until the first change, so opening a link overwrites nothing. */
export class Keeper {
  private versions: Save['versions'] = [];
  private lastVersion?: string;
  private latest?: Experiment;
  private writing = false;
  private nextRevision = newKey();
  private unsaved = false;
  /** Whether the page's address is still this draft's to set. */
  current = true;

  constructor(
    private id = newKey(),
    private revision?: string,
  ) {}

  static async open(id: string): Promise<{ keeper: Keeper; experiment: Experiment } | undefined> {
    const draft = await getDraft(id);
    const journal = JSON.parse(sessionStorage.getItem(`journal/${id}`) ?? 'null') as Journal | null;
    const recovered = journal ? await restore(id, journal) : undefined;
    const experiment = recovered ?? (draft && (await restore(id, draft)));
    if (!experiment) return undefined;
    // If another tab has saved since the journal was written, saving it makes a copy.
    const ours = !recovered || journal!.revisions.includes(draft?.revision);
    const keeper = new Keeper(id, ours ? draft?.revision : undefined);
    if (recovered) keeper.save(recovered);
    return { keeper, experiment };
  }

  private readonly warn = (event: Event): void => event.preventDefault();

  save(experiment: Experiment): void {
    if (this.current) history.replaceState(null, '', `#draft/${this.id}`);
    this.latest = experiment;
    this.unsaved = true;
    this.journal(experiment);
    if (!this.writing) void this.write();
  }

  private journal(experiment?: Experiment): void {
    try {
      const entry = experiment && { ...snapshotOf(experiment), revisions: [this.revision, this.nextRevision] };
      if (entry) sessionStorage.setItem(`journal/${this.id}`, JSON.stringify(entry));
      else sessionStorage.removeItem(`journal/${this.id}`);
    } catch {
      // The draft itself may still be saved, and `write` reports if it is not.
    }
  }

  private async write(): Promise<void> {
    this.writing = true;
    try {
      if (!this.revision) void navigator.storage?.persist?.();
      while (this.unsaved) {
        const save = {
          id: this.id,
          experiment: this.latest!,
          from: this.revision,
          to: this.nextRevision,
          versions: [...this.versions],
        };
        this.unsaved = false;
        if (await saveDraft(save)) {
          this.versions.splice(0, save.versions.length);
          [this.revision, this.nextRevision] = [save.to, newKey()];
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
      notify(UNSAVED, { label: 'Download', run: () => exportExperiment(this.latest!) });
    } finally {
      this.writing = false;
    }
  }

  /** Leaves a version that can be restored, unless it equals the one before. */
  mark(reason: string, experiment: Experiment): void {
    const content = JSON.stringify(snapshotOf(experiment, 0));
    if (content === this.lastVersion) return;
    this.lastVersion = content;
    this.versions.push({ reason, saved: Date.now(), experiment });
    if (this.latest || this.revision) this.save(this.latest ?? experiment);
  }

  async history(): Promise<KeptVersion[]> {
    const { id } = this;
    const edited = ({ kernels }: Pick<Experiment, 'kernels'>): string[] => Object.keys(kernels ?? {});
    const waiting = this.versions
      .map(({ experiment, ...rest }) => ({ ...rest, edited: edited(experiment), load: async () => experiment }))
      .reverse();
    const stored = await listVersions(id).catch(() => []);
    const others = stored.filter(({ saved }) => !waiting.some((version) => version.saved === saved));
    return [
      ...waiting,
      ...others.map((version) => ({
        ...version,
        edited: edited(version.experiment),
        load: () => restore(id, version),
      })),
    ];
  }
}
