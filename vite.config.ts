import mdx from '@mdx-js/rollup';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { fiveLetterWords } from './vite.plugins.ts';

export default defineConfig({
  base: './',
  logLevel: 'warn',
  plugins: [fiveLetterWords(), { enforce: 'pre', ...mdx() }, react({ include: /\.(mdx|tsx)$/ })],
  worker: { format: 'es', plugins: () => [fiveLetterWords()] },
  build: { outDir: 'dist/site', target: 'es2023', chunkSizeWarningLimit: 5000, reportCompressedSize: false },
});
