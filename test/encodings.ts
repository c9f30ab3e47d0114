const WORDS = 'fjord\r\nétui\r\nnymph\r\n';

/** A word list as editors save it, with what the page and the command line must say of it. */
export const ENCODINGS: [name: string, bytes: Buffer, outcome: RegExp][] = [
  ['marked.txt', Buffer.from(`\ufeff${WORDS}`), /3 words/],
  ['windows-1252.txt', Buffer.from(WORDS, 'latin1'), /windows-1252.txt is not UTF-8 text. Save it/],
  ['utf-16.txt', Buffer.from(`\ufeff${WORDS}`, 'utf16le'), /utf-16.txt is not UTF-8 text. Save it/],
];
