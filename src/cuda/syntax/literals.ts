import { type Token, fail } from './tokens';

const ESCAPES: Record<string, number> = { n: 10, t: 9, r: 13, a: 7, b: 8, f: 12, v: 11, e: 27 };
const PIECE = /\\x([\da-fA-F]+)|\\([0-7]{1,3})|\\u([\da-fA-F]{4})|\\([^])|([^\\]+)/g;
const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/;
const FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)([fl]?)$/;

/** The bytes between the quotes of a string or a character. */
export function bytesOf({ text }: Token): number[] {
  return Array.from(text.slice(1, -1).matchAll(PIECE)).flatMap(([, hex, octal, point, escaped, plain]) => {
    if (hex || octal) return [parseInt(hex ?? octal, hex ? 16 : 8) & 255];
    if (escaped) return escaped === '\n' ? [] : [ESCAPES[escaped] ?? escaped.charCodeAt(0) & 255];
    return [...new TextEncoder().encode(plain ?? String.fromCharCode(parseInt(point, 16)))];
  });
}

export interface NumberLiteral {
  value: bigint | number;
  /** In lower case. */
  suffix: string;
  decimal: boolean;
}

export function readNumber({ text, place }: Token): NumberLiteral {
  const digits = text.toLowerCase().replaceAll("'", '');
  const float = FLOAT.exec(digits);
  if (float) return { value: Number(float[1]), suffix: float[2], decimal: true };
  const [, whole, suffix] = INTEGER.exec(digits) ?? [];
  if (whole === undefined) {
    const advice = /^\d+f$/.test(digits) ? ` Write ${digits.slice(0, -1)}.0f.` : '';
    fail(place, `'${text}' is not a number.${advice}`, text.length);
  }
  return { value: BigInt(whole.replace(/^0(?=\d)/, '0o')), suffix, decimal: whole[0] !== '0' };
}
