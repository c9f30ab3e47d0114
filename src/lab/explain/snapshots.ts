import type { BaseMachine } from '../../gpu/base-machine';
import { type Buffer, type Machine, isTexture, range } from '../../gpu/machine';

/**
 * Of a larger buffer only this much is kept, and the model takes the rest to repeat it. It is about 4 MB, and a
 * multiple of every usual size of a struct.
 */
export const HELD_BYTES = 256 * 3 * 5 * 7 * 157;
/** Past this total, a large buffer's last snapshot stands in for a new one. */
const MAX_KEPT_BYTES = 2 ** 27;
const SMALL_BYTES = 2 ** 16;

export type RecordedMachine = Machine & Pick<BaseMachine<unknown>, 'aside' | 'isTimed'>;

/** The start of a bound buffer, as it was before a dispatch. */
export interface Snapshot {
  of: Buffer;
  /** Without one, the buffer is taken to hold zeros. */
  copy?: Buffer;
}

/** Copies of a run's buffers, which stay on its machine until they are wanted. */
export class Snapshots {
  /** By allocation and then by range, with whether the allocation has been written since. */
  private readonly latest = new Map<number, Map<string, { snapshot: Snapshot; isStale: boolean }>>();
  private readonly kept = new Set<Snapshot>();
  private keptBytes = 0;

  constructor(private readonly machine: RecordedMachine) {}

  written({ id }: Buffer): void {
    for (const known of this.latest.get(id)?.values() ?? []) known.isStale = true;
  }

  take(buffer: Buffer): Snapshot {
    const { machine } = this;
    const ranges = this.latest.get(buffer.id) ?? this.latest.set(buffer.id, new Map()).get(buffer.id)!;
    const key = `${buffer.offset} ${buffer.bytes}`;
    const known = ranges.get(key);
    const bytes = isTexture(buffer) ? buffer.bytes : Math.min(buffer.bytes, HELD_BYTES);
    const hasRoom = bytes <= SMALL_BYTES || this.keptBytes + bytes <= MAX_KEPT_BYTES;
    if (known && !(known.isStale && hasRoom)) return known.snapshot;
    if (!hasRoom) return { of: buffer };
    const copy = machine.allocate(`snapshot of ${buffer.label}`, bytes);
    machine.aside(() => machine.copy(isTexture(buffer) ? buffer : range(buffer, 0, bytes), copy));
    const snapshot = { of: buffer, copy };
    ranges.set(key, { snapshot, isStale: false });
    this.kept.add(snapshot);
    this.keptBytes += bytes;
    return snapshot;
  }

  /** Frees all others. */
  keepOnly(wanted: Set<Snapshot>): void {
    for (const snapshot of this.kept) {
      if (wanted.has(snapshot)) continue;
      const { of, copy } = snapshot;
      const ranges = this.latest.get(of.id)!;
      for (const [key, known] of ranges) if (known.snapshot === snapshot) ranges.delete(key);
      this.machine.aside(() => this.machine.free(copy!));
      this.kept.delete(snapshot);
      this.keptBytes -= copy!.bytes;
    }
  }

  async read({ copy }: Snapshot): Promise<Uint8Array> {
    return new Uint8Array(copy ? await this.machine.read(copy) : new ArrayBuffer(0));
  }
}
