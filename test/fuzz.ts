import fc from 'fast-check';

export const FUZZ_SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);

/** Options for a fuzz test: a short seeded run or, with FUZZ_SECONDS set, that long on a fresh seed. */
export function fuzzing(numRuns: number) {
  return FUZZ_SECONDS
    ? { numRuns: 2 ** 31, seed: Date.now(), interruptAfterTimeLimit: FUZZ_SECONDS * 1000 }
    : { numRuns };
}

// prettier-ignore
const NUMBERS = [0, -0, 1, -1, 2, 3, 0.5, 31, 32, 33, 255, 257, 65_536, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 53, 1e-45, 5e-324, 1e23, 1e39, 1e308, -1e308];
const WORDS = [
  '',
  'constructor',
  '__proto__',
  'NaN',
  'null',
  'Infinity',
  '1e999',
  '0x',
  '0b',
  '1,234',
  'İß',
  'e\u0301',
];
const piece = fc.oneof(
  fc.constantFrom(...' \t\n\r\0,;:|.-+*/^%#"\'()[]{}<>=_\\01eEx\u00a0\u2028\ufeff\ufffd−１😀', '\ud800'),
  fc.constantFrom(...WORDS, ...NUMBERS.map(String)),
);
const splice = (text: string, at: number, cut: number, put: string) => text.slice(0, at) + put + text.slice(at + cut);

/** Valid texts with pieces cut, changed, repeated, or taken from one another. */
export function damagedText(samples: string[]): fc.Arbitrary<string> {
  const edit = fc.record({ kind: fc.nat(6), place: fc.nat(), from: fc.nat(), length: fc.nat(12), put: piece });
  const sample = fc.constantFrom(...samples);
  return fc.tuple(sample, sample, fc.array(edit, { minLength: 1, maxLength: 4 })).map(([clean, other, edits]) =>
    edits.reduce((text, { kind, place, from, length, put }) => {
      const at = place % (text.length + 1);
      const swap = (pattern: RegExp, by: (old: string) => string) => {
        const found = [...text.matchAll(pattern)];
        const chosen = found[place % found.length];
        return chosen ? splice(text, chosen.index, chosen[0].length, by(chosen[0])) : text;
      };
      return [
        () => splice(text, at, length % 3, put),
        () => splice(text, at, length ? length : Infinity, ''),
        () => splice(text, at, 0, other.slice(from % other.length).slice(0, 3 * length)),
        () => splice(text, at, 0, text.slice(at, at + length).repeat(from % 70)),
        () => swap(/\d+(\.\d+)?/g, () => String(NUMBERS[from % NUMBERS.length])),
        () => swap(/\w+/g, () => put),
        () => swap(/.*\n/g, (line) => line.repeat(from % 3)),
      ][kind]();
    }, clean),
  );
}

/** Valid JSON with values dropped, changed, or taken from elsewhere in it. */
export function damagedJson(samples: unknown[]): fc.Arbitrary<string> {
  const value = fc.oneof(fc.constantFrom(...NUMBERS), piece, fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(4), value), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.constantFrom(...samples.map((each) => JSON.stringify(each))), edits).map(([clean, changes]) =>
    changes.reduce((text, [place, from, kind, put]) => {
      const parts: unknown[] = [];
      JSON.parse(text, (_, part) => (parts.push(part), part));
      let at = 0;
      const replacement = kind ? put : parts[from % parts.length];
      // The last part is the whole, which stays.
      const changed = JSON.parse(text, (_, part) => (at++ === place % (parts.length - 1) ? replacement : part));
      return JSON.stringify(changed);
    }, clean),
  );
}
