import text from '../../../node_modules/word-list/words.txt?raw';

/** English words of five letters, one to a line. A build ships only these: see vite.plugins.ts. */
export const WORDS = `${text.match(/^[a-z]{5}$/gm)!.join('\n')}\n`;
