const WORDS = 'fjord\r\nétui\r\nnymph\r\n';

/** A word list as editors save it, with what the page and the command line must say of it. */
export const ENCODINGS: [name: string, bytes: Buffer, outcome: RegExp][] = [
  ['marked.txt', Buffer.from(`\ufeff${WORDS}`), /3 words/],
  ['windows-1252.txt', Buffer.from(WORDS, 'latin1'), /Line 2: A character is unreadable/],
  // Chromium's `File.text` decodes UTF-16, although its specification says UTF-8.
  ['utf-16.txt', Buffer.from(`\ufeff${WORDS}`, 'utf16le'), /3 words|not UTF-8 text/],
];
