import { normalizeLines } from './lines';
import { Refusal } from './refusal';
import type { Table } from './table';
import { decodeText } from './text';

const PIECE_BYTES = 2 ** 20;
const TAIL_BYTES = 2 ** 15;
/** No row is this long. A quoted cell that runs on so far was never closed. */
const MAX_ROW_BYTES = 2 ** 24;
const [NEWLINE, RETURN] = [10, 13];

async function bytesOf(blob: Blob, start: number, end: number): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.slice(start, end).arrayBuffer());
  } catch {
    throw new Refusal('The file was changed or moved after it was chosen. Choose it again.');
  }
}

function decode(bytes: Uint8Array): string {
  return normalizeLines(decodeText(bytes, 'The file'));
}

/** Whole lines from `start` on, and where they end. The last piece has all of the file's tail. */
async function pieceAt(blob: Blob, start: number): Promise<{ bytes: Uint8Array; end: number }> {
  for (let length = PIECE_BYTES; length <= MAX_ROW_BYTES; length *= 2) {
    if (start + length + TAIL_BYTES >= blob.size)
      return { bytes: await bytesOf(blob, start, blob.size), end: blob.size };
    const bytes = await bytesOf(blob, start, start + length);
    // A return in the last place may be the first half of a line end.
    const whole = bytes.lastIndexOf(NEWLINE) + 1 || bytes.lastIndexOf(RETURN, -2) + 1;
    if (whole) return { bytes: bytes.subarray(0, whole), end: start + whole };
  }
  throw new Refusal('The file has a line of more than 16 MiB, so it is no table.');
}

/** The first lines of a file. */
export async function headOf(blob: Blob): Promise<string> {
  return decode((await pieceAt(blob, 0)).bytes);
}

/** Hands a table's text to `read` a megabyte at a time, so that the whole of it is never in memory. */
export async function readInPieces(blob: Blob, read: ReturnType<Table['reader']>): Promise<void> {
  let rest = '';
  for (let next = pieceAt(blob, 0); ;) {
    const { bytes, end } = await next;
    if (end === blob.size) return void read(rest + decode(bytes), false);
    next = pieceAt(blob, end);
    // If `read` refuses the table, nothing awaits the piece that is on its way.
    next.catch(() => undefined);
    rest = read(rest + decode(bytes), rest.length < MAX_ROW_BYTES);
  }
}
