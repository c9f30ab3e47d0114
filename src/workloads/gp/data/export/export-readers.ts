import { GROUPED, PLAIN } from '../../../../input/number';

// An exported formula takes the cells as they stand in the user's file, so it brings the table reader's rules for
// numbers with it. `exports.test.ts` holds the three to the same values.

/** A pattern in the syntax that Python and JavaScript share. Python's `\d` would take the digits of any script. */
function pattern({ source }: RegExp): string {
  return source.replaceAll('\\d', '[0-9]');
}

export function pythonReaders(decimalComma: boolean): string {
  return String.raw`# How the table writes its numbers: each decimal mark with its thousands separator, the table's own first.
MARKS = ${decimalComma ? '[(",", "."), (".", ",")]' : '[(".", ","), (",", ".")]'}
GROUPED = {
    ".": r"${pattern(GROUPED['.'])}",
    ",": r"${pattern(GROUPED[','])}",
}
PLAIN = r"${pattern(PLAIN)}"


def tidy(text):
    text = str(text).lstrip("\ufeff").strip()
    return text[1:-1].replace('""', '"').strip() if re.fullmatch('(?s)".*"', text) else text


def cell(row, heading, index):
    if isinstance(row, (list, tuple)):
        return row[index] if index < len(row) else ""
    return {tidy(key): value for key, value in reversed(list(row.items()))}[heading]


def number(value, missing, unit=""):
    if not isinstance(value, str):
        return float(value) if value is not None and math.isfinite(value) else missing
    text = tidy(value)
    before, found, after = text.partition(unit) if unit else (text, "", "")
    if found and not (re.search("[0-9]", before) and re.search("[0-9]", after)):
        text = before.strip() + after.strip()
        if text == "-":
            return 0.0
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    elif text.endswith("-"):
        text = "-" + text[:-1]
    text = re.sub("[\uff01-\uff5e]", lambda wide: chr(ord(wide[0]) - 0xFEE0), text).replace("\u2212", "-")
    text = re.sub(r"(?<=[0-9])[\s'\u2019](?=[0-9]{3}(?![0-9]))", "", text)
    text = re.sub(r"(?<=[0-9.])[dD](?=[-+][0-9]+$)", "e", text)
    for mark, separator in MARKS:
        digits = text.replace(separator, "") if re.match(GROUPED[mark], text) else text
        if separator not in digits and re.match(PLAIN, digits.replace(mark, "."), re.IGNORECASE):
            result = float(digits.replace(mark, "."))
            return result if math.isfinite(result) else missing
    return missing


def word(value, wanted, unit=""):
    if isinstance(wanted, str):
        return float(value is not None and unicodedata.normalize("NFKC", tidy(value)).lower() == wanted)
    return float(number(value, None, unit) == wanted)
`;
}

export function javaScriptReaders(decimalComma: boolean): string {
  return String.raw`// How the table writes its numbers: each decimal mark with its thousands separator, the table's own first.
const MARKS = ${decimalComma ? "[[',', '.'], ['.', ',']]" : "[['.', ','], [',', '.']]"};
const GROUPED = {
  '.': ${GROUPED['.']},
  ',': ${GROUPED[',']},
};
const PLAIN = ${PLAIN};

function tidy(value) {
  const text = String(value ?? '').trim();
  return /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

function cell(row, heading, index) {
  if (Array.isArray(row)) return row[index];
  const key = Object.keys(row).find((other) => tidy(other) === heading);
  if (key === undefined) throw new Error('The row has no column ' + JSON.stringify(heading));
  return row[key];
}

function number(value, missing, unit = '') {
  if (typeof value === 'number') return Number.isFinite(value) ? value : missing;
  let text = tidy(value);
  const at = unit ? text.indexOf(unit) : -1;
  const [before, after] = [text.slice(0, at), text.slice(at + unit.length)];
  if (at >= 0 && !(/\d/.test(before) && /\d/.test(after))) text = before.trim() + after.trim();
  if (at >= 0 && text === '-') return 0;
  if (text.startsWith('(') && text.endsWith(')')) text = '-' + text.slice(1, -1).trim();
  else if (text.endsWith('-')) text = '-' + text.slice(0, -1);
  text = text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('\u2212', '-')
    .replace(/(?<=\d)[\s'\u2019](?=\d{3}(?!\d))/g, '')
    .replace(/(?<=[\d.])d(?=[-+]\d+$)/i, 'e');
  for (const [mark, separator] of MARKS) {
    const digits = GROUPED[mark].test(text) ? text.replaceAll(separator, '') : text;
    if (digits.includes(separator) || !PLAIN.test(digits.replace(mark, '.'))) continue;
    const result = Number(digits.replace(mark, '.'));
    return Number.isFinite(result) ? result : missing;
  }
  return missing;
}

function word(value, wanted, unit = '') {
  return Number(wanted === (typeof wanted === 'string' ? tidy(value).normalize('NFKC').toLowerCase() : number(value, NaN, unit)));
}
`;
}
