import { formatCount } from '../format/units';
import { resized } from './growing';
import { Refusal } from './refusal';

/** The separator that stands for any run of white space. */
export const SPACES = ' ';

const MAX_CELLS = 2 ** 20;
const NEWLINE = 10;
const SPACE = 32;
const QUOTE = 34;
const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const LETTER_E = 101;
const BAR = 124;
/** A whole number of up to 15 digits and a power of ten up to 10²² are exact in f64, so their quotient is rounded once. */
const EXACT_BELOW = 1e15;
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const FRAMED = /^ *\|.*\| *$/;

/** One row of a table. It is valid only until the next is read. */
export interface Cells {
  readonly line: number;
  /** Empty cells at the end do not count. */
  readonly count: number;
  /** The value of each cell that is a bare number, and NaN for any other. */
  readonly numbers: Float64Array;
  /** How much of the piece of text follows this row. */
  readonly charactersLeft: number;
  /** The code of a cell's first character, or 0 if it is empty. It costs much less than `text`. */
  initial(index: number): number;
  /** `prefixOf` the cell's text, at as little cost. */
  prefix(index: number): number;
  /** A cell without its quotation marks and the space around it. */
  text(index: number): string;
}

/** Three characters of a text as one number, which is the same for ASCII letters in either case. */
export function prefixOf(text: string, start = 0): number {
  return text.charCodeAt(start) | (text.charCodeAt(start + 1) << 8) | (text.charCodeAt(start + 2) << 16) | 0x202020;
}

/**
 * Splits text into rows and cells, one piece after another. A large table has hundreds of millions of cells, so numbers are
 * read on the way, and a cell becomes a string only when it is asked for.
 */
export class Scanner implements Cells {
  line = 1;
  count = 0;
  charactersLeft = 0;
  numbers = new Float64Array(16);
  /** Where each cell starts and ends. A quoted cell starts at its quotation mark, with a negative end. */
  private bounds = new Int32Array(32);
  private source = '';
  private nextLine = 1;
  private readonly separator: number;
  private readonly point: number;

  /** From line `strictFrom` on, a quotation mark that opens a cell must close it. With an empty `point`, only whole numbers are bare. */
  constructor(
    separator: string,
    point = '.',
    private readonly strictFrom = Infinity,
  ) {
    this.separator = separator.charCodeAt(0);
    this.point = !point || point === separator ? -1 : point.charCodeAt(0);
  }

  initial(index: number): number {
    const [start, end] = [this.bounds[2 * index], this.bounds[2 * index + 1]];
    const first = end < 0 ? start + 1 : start;
    return first < Math.abs(end) ? this.source.charCodeAt(first) : 0;
  }

  prefix(index: number): number {
    return prefixOf(this.source, this.bounds[2 * index] + Number(this.bounds[2 * index + 1] < 0));
  }

  text(index: number): string {
    if (index >= this.count) return '';
    const [start, end] = [this.bounds[2 * index], this.bounds[2 * index + 1]];
    return (end < 0 ? this.source.slice(start + 1, -end).replaceAll('""', '"') : this.source.slice(start, end)).trim();
  }

  /**
   * Visits each row that is not empty. `piece` ends with `\n`. If `more` follows, a row whose quoted cell runs
   * on is given back, to go before the next piece.
   */
  scan(piece: string, visit: (row: Cells) => void, more = false): string {
    this.source = piece;
    for (let at = 0; at < piece.length;) {
      this.line = this.nextLine;
      const end = this.readRow(at, more);
      if (end < 0) {
        this.nextLine = this.line;
        return piece.slice(at);
      }
      at = end + 1;
      this.nextLine++;
      while (this.count && Number.isNaN(this.numbers[this.count - 1]) && !this.text(this.count - 1)) this.count--;
      this.charactersLeft = piece.length - at;
      if (this.count) visit(this);
    }
    return '';
  }

  private isBlank(code: number): boolean {
    if (code === SPACE) return true;
    return (
      this.separator === SPACE &&
      code !== NEWLINE &&
      (code < SPACE || code > 127) &&
      /\s/.test(String.fromCharCode(code))
    );
  }

  private endsCell(code: number): boolean {
    return code === this.separator || code === NEWLINE || (this.separator === SPACE && this.isBlank(code));
  }

  private skipBlanks(from: number): number {
    let at = from;
    while (this.isBlank(this.source.charCodeAt(at))) at++;
    return at;
  }

  /** Gives the place of the row's line end, or -1 if the row goes on in the next piece. */
  private readRow(from: number, more: boolean): number {
    const { source } = this;
    this.count = 0;
    // Markdown draws a bar before the first cell, and one after the last.
    const framed = this.separator === BAR && FRAMED.test(source.slice(from, source.indexOf('\n', from)));
    for (let at = framed ? source.indexOf('|', from) + 1 : from; ; at++) {
      if (this.count === this.numbers.length) this.grow();
      const start = this.skipBlanks(at);
      let quoted = -1;
      if (source.charCodeAt(start) === QUOTE) {
        quoted = this.readQuoted(start);
        if (quoted === source.length && more) return -1;
        if (quoted === source.length) quoted = -1;
        if (quoted < 0 && start === at && this.separator !== SPACE && this.line >= this.strictFrom)
          throw new Refusal('a quotation mark is not closed where its cell ends.', { line: this.line });
      }
      at = quoted < 0 ? this.readBare(start) : quoted;
      this.bounds[2 * this.count++] = start;
      if (source.charCodeAt(at) === NEWLINE) return at;
    }
  }

  private grow(): void {
    const { numbers, bounds, line } = this;
    if (numbers.length >= MAX_CELLS)
      throw new Refusal(`a row has at most ${formatCount(MAX_CELLS)} cells. Write a long list as a column.`, { line });
    this.numbers = resized(numbers, 2 * numbers.length);
    this.bounds = resized(bounds, 2 * bounds.length);
  }

  /** Gives the cell's end: the end of the piece if no mark closes it, and -1 if one closes it too early. */
  private readQuoted(start: number): number {
    const { source } = this;
    let [close, lines] = [start + 1, 0];
    for (; close < source.length; close++) {
      const code = source.charCodeAt(close);
      if (code === NEWLINE) lines++;
      if (code === QUOTE && source.charCodeAt(++close) !== QUOTE) break;
    }
    if (close >= source.length) return source.length;
    const end = this.separator === SPACE ? close : this.skipBlanks(close);
    if (!this.endsCell(source.charCodeAt(end)) || (lines && this.separator === SPACE)) return -1;
    this.nextLine += lines;
    if (this.readNumber(start + 1) !== close - 1) this.numbers[this.count] = NaN;
    this.bounds[2 * this.count + 1] = 1 - close;
    return end;
  }

  private readBare(start: number): number {
    let at = this.readNumber(start);
    while (!this.endsCell(this.source.charCodeAt(at))) {
      if (this.source.charCodeAt(at++) !== SPACE) this.numbers[this.count] = NaN;
    }
    return (this.bounds[2 * this.count + 1] = at);
  }

  /** Reads as much as looks like a number into `numbers`, and gives the place after it. */
  private readNumber(start: number): number {
    const { source, point } = this;
    let at = start;
    let code = source.charCodeAt(at);
    // Signs come at random, so a branch on them is slow.
    const negative = Number(code === MINUS);
    at += negative | Number(code === PLUS);
    code = source.charCodeAt(at);
    let whole = 0;
    let digits = 0;
    let pointAt = -1;
    for (; ; code = source.charCodeAt(++at)) {
      if (code >= ZERO && code <= ZERO + 9) {
        whole = 10 * whole + (code - ZERO);
        digits++;
      } else if (code === point && pointAt < 0) pointAt = digits;
      else break;
    }
    let power = pointAt < 0 ? 0 : pointAt - digits;
    if (digits && (code | 32) === LETTER_E) {
      const sign = source.charCodeAt(++at);
      const first = sign === MINUS || sign === PLUS ? ++at : at;
      let exponent = 0;
      for (; (code = source.charCodeAt(at)) >= ZERO && code <= ZERO + 9; at++) exponent = 10 * exponent + (code - ZERO);
      power += sign === MINUS ? -exponent : exponent;
      if (at === first) digits = 0;
    }
    let value = NaN;
    if (digits && whole < EXACT_BELOW && Math.abs(power) < POWERS.length) {
      value = (1 - 2 * negative) * (power < 0 ? whole / POWERS[-power] : whole * POWERS[power]);
    } else if (digits) value = Number(source.slice(start, at).replace(',', '.'));
    this.numbers[this.count] = value;
    return at;
  }
}
