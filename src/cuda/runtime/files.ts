import { baseName } from '../../format/paths';
import { LimitError } from '../../gpu/machine';
import type { Input } from './scanf';

// A program's files exist only in memory, as text with one character for each byte.

export const [STDIN, STDOUT, STDERR] = [1n, 2n, 3n];
const MAX_WRITTEN_BYTES = 2 ** 28;

interface Contents {
  text: string;
  written?: boolean;
}

/** Where a write goes: nowhere, to the position that reads use too, to the end, or to a position of its own. */
type Writing = 'never' | 'here' | 'append' | 'apart';

/** An open file. */
export class Stream implements Input {
  at = 0;
  ended = false;
  private writeAt = 0;

  constructor(
    private readonly contents: Contents,
    private readonly writing: Writing,
    /** Hears of each write, and gives whether the file is to keep it. */
    private readonly keeps: (bytes: string) => boolean,
  ) {}

  get text(): string {
    return this.contents.text;
  }

  read(count: number): string {
    const bytes = this.text.slice(this.at, this.at + count);
    this.at += bytes.length;
    this.ended ||= bytes.length < count;
    return bytes;
  }

  write(bytes: string): boolean {
    const { contents, writing, text } = this;
    if (writing === 'never') return false;
    if (!this.keeps(bytes)) return true;
    const start = { here: this.at, append: text.length, apart: this.writeAt }[writing];
    const end = start + bytes.length;
    contents.text =
      start === text.length ? text + bytes : text.slice(0, start).padEnd(start, '\0') + bytes + text.slice(end);
    contents.written = true;
    if (writing === 'apart') this.writeAt = end;
    else this.at = end;
    return true;
  }

  /** `from` is `SEEK_SET`, `SEEK_CUR` or `SEEK_END`. */
  seek(offset: number, from: number): boolean {
    const at = [0, this.at, this.text.length][from] + offset;
    if (!(at >= 0 && at <= MAX_WRITTEN_BYTES)) return false;
    [this.at, this.ended] = [at, false];
    return true;
  }
}

export class Files {
  private readonly named: Map<string, Contents>;
  private readonly streams = new Map<bigint, Stream>();
  private lastHandle = STDERR;
  private writtenBytes = 0;

  constructor(given: Record<string, string>, input: string, print: (bytes: string) => void) {
    this.named = new Map(Object.entries(given).map(([name, text]) => [name, { text }]));
    this.streams.set(STDIN, new Stream({ text: input }, 'never', () => false));
    const printing = (bytes: string): boolean => {
      print(bytes);
      return false;
    };
    for (const handle of [STDOUT, STDERR]) this.streams.set(handle, new Stream({ text: '' }, 'append', printing));
  }

  /** What the program has written, by name. */
  get written(): [string, string][] {
    return [...this.named].filter(([, { written }]) => written).map(([name, { text }]) => [name, text]);
  }

  stream(handle: bigint): Stream | undefined {
    return this.streams.get(handle);
  }

  private add(contents: Contents, writing: Writing, keeps: (bytes: string) => boolean): bigint {
    this.streams.set(++this.lastHandle, new Stream(contents, writing, keeps));
    return this.lastHandle;
  }

  private readonly count = ({ length }: string): boolean => {
    this.writtenBytes += length;
    if (this.writtenBytes > MAX_WRITTEN_BYTES)
      throw new LimitError(
        'The program has written more than 256 MiB to files and string streams, which is the limit.',
      );
    return true;
  };

  /** A file that the user has given is found by its name, whatever folder the path names. 0 if there is none to read. */
  open(path: string, mode: string): bigint {
    const name = path.replace(/^(\.\/)+/, '');
    if (mode.startsWith('w') || (mode.startsWith('a') && !this.named.has(name)))
      this.named.set(name, { text: '', written: true });
    const given = this.named.get(baseName(name));
    const contents = this.named.get(name) ?? (given?.written ? undefined : given);
    const writing = mode.startsWith('a') ? 'append' : /[w+]/.test(mode) ? 'here' : 'never';
    return contents ? this.add(contents, writing, this.count) : 0n;
  }

  openText(text: string): bigint {
    return this.add({ text }, 'apart', this.count);
  }

  close(handle: bigint): void {
    if (handle > STDERR) this.streams.delete(handle);
  }
}
