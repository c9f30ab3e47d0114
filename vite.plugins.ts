import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** Cuts the word list of the presets, 2.8 MB, down to the five-letter words that they use. */
export function fiveLetterWords(): Plugin {
  return {
    name: 'five-letter-words',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith('/word-list/words.txt?raw')) return undefined;
      const words = readFileSync(id.replace('?raw', ''), 'utf8').match(/^.{5}$/gm)!;
      return `export default ${JSON.stringify(words.join('\n'))};`;
    },
  };
}
