// C's printf, digit for digit as glibc has it. Text has one character for each byte.

export interface PrintArguments {
  /** The next argument, as a whole number or as a float. */
  integer(): bigint;
  float(): number;
  text(maxLength?: number): string;
}

const CONVERSION = /%([-+ #0']*)(\*|\d+)?(?:\.(\*|\d*))?(hh|h|ll|l|z|j|t|L|q)?([diuoxXfFeEgGcsp%])/g;
const MAX_WIDTH = 10_000;

/** A finite number that is not negative, times 10 to a power, rounded exactly and with ties to even. */
function scaled(value: number, power: number): bigint {
  const [bits] = new BigUint64Array(Float64Array.of(value).buffer);
  const stored = Number(bits >> 52n);
  const [mantissa, exponent] = [(bits & (2n ** 52n - 1n)) | (stored ? 2n ** 52n : 0n), Math.max(1, stored) - 1075];
  const factor = (sign: number): bigint =>
    (10n ** BigInt(Math.max(0, sign * power))) << BigInt(Math.max(0, sign * exponent));
  const [above, below] = [mantissa * factor(1), factor(-1)];
  const [whole, twiceRest] = [above / below, 2n * (above % below)];
  return whole + BigInt(twiceRest > below || (twiceRest === below && whole % 2n === 1n));
}

function withPoint(digits: bigint, decimals: number, alwaysPoint: boolean): string {
  const text = String(digits).padStart(decimals + 1, '0');
  const whole = text.length - decimals;
  return text.slice(0, whole) + (decimals || alwaysPoint ? '.' : '') + text.slice(whole);
}

function formatMagnitude(value: number, style: string, precision: number, alternative: boolean): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : 'inf';
  if (style === 'f') return withPoint(scaled(value, precision), precision, alternative);
  const decimals = style === 'g' ? Math.max(0, precision - 1) : precision;
  let exponent = Number(value.toExponential(20).split('e')[1]);
  if (scaled(value, decimals - exponent) >= 10n ** BigInt(decimals + 1)) exponent++;
  const plain = style === 'g' && exponent >= -4 && exponent <= decimals;
  let digits = withPoint(scaled(value, decimals - exponent), plain ? decimals - exponent : decimals, alternative);
  if (style === 'g' && !alternative && digits.includes('.')) digits = digits.replace(/\.?0*$/, '');
  return plain ? digits : `${digits}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

interface Conversion {
  flags: string;
  precision?: number;
  size?: string;
  style: string;
}

/** What goes before any zeros that pad it, the rest, and whether zeros may pad it. */
function convert({ flags, precision, size = '', style }: Conversion, args: PrintArguments): [string, string, boolean] {
  const sign = (negative: boolean): string =>
    negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  if (style === 's') return ['', args.text(precision), false];
  if (style === 'c') return ['', String.fromCharCode(Number(args.integer() & 255n)), false];
  if (style === 'p') {
    const pointer = BigInt.asUintN(64, args.integer());
    return ['', pointer ? `0x${pointer.toString(16)}` : '(nil)', false];
  }
  if ('feg'.includes(style)) {
    const value = args.float();
    return [
      sign(value < 0 || Object.is(value, -0)),
      formatMagnitude(Math.abs(value), style, precision ?? 6, flags.includes('#')),
      Number.isFinite(value),
    ];
  }
  const isSigned = style === 'd' || style === 'i';
  const value = (isSigned ? BigInt.asIntN : BigInt.asUintN)({ '': 32, h: 16, hh: 8 }[size] ?? 64, args.integer());
  const digits = precision === 0 && !value ? '' : (value < 0n ? -value : value).toString({ o: 8, x: 16 }[style] ?? 10);
  const prefix = isSigned ? sign(value < 0n) : flags.includes('#') && value ? ({ o: '0', x: '0x' }[style] ?? '') : '';
  return [prefix, digits.padStart(precision ?? 0, '0'), precision === undefined];
}

export function printf(format: string, args: PrintArguments): string {
  const amount = (given: string): number =>
    Math.min(MAX_WIDTH, given === '*' ? Number(BigInt.asIntN(32, args.integer())) : Number(given));
  return format.replace(
    CONVERSION,
    (
      _,
      flags: string,
      givenWidth = '0',
      givenPrecision: string | undefined,
      size: string | undefined,
      letter: string,
    ) => {
      if (letter === '%') return '%';
      const width = Math.max(-MAX_WIDTH, amount(givenWidth));
      const precision = givenPrecision === undefined ? -1 : amount(givenPrecision);
      const style = letter.toLowerCase();
      const [prefix, rest, takesZeros] = convert(
        { flags, precision: precision < 0 ? undefined : precision, size, style },
        args,
      );
      const text =
        flags.includes('-') || width < 0
          ? (prefix + rest).padEnd(Math.abs(width))
          : (prefix + (flags.includes('0') && takesZeros ? rest.padStart(width - prefix.length, '0') : rest)).padStart(
              width,
            );
      return letter === style ? text : text.toUpperCase();
    },
  );
}
