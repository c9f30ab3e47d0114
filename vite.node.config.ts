import { defineConfig } from 'vite';
import { fiveLetterWords } from './vite.plugins.ts';

/** Bundles the command line, the known-answer check and the mutation tester with all their libraries, so they run without node_modules. */
export default defineConfig({
  publicDir: false,
  plugins: [fiveLetterWords()],
  logLevel: 'warn',
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    ssr: true,
    license: { fileName: 'licences.md' },
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      input: { main: 'src/cli/main.ts', known: 'known/main.ts', naga: 'known/naga.ts', mutation: 'mutation/main.ts' },
    },
  },
});
