import type { Experiment } from './experiment';

const KERNEL = /^[\w \t"<>,]*__global__\s/m;

export function isCudaFile(name: string): boolean {
  return /\.cu$/i.test(name);
}

/** The WGSL tab that CUDA has been pasted into, if there is one. */
export function misplacedCuda({ kernels = {} }: Pick<Experiment, 'kernels'>): string | undefined {
  return Object.keys(kernels).find((file) => file.endsWith('.wgsl') && KERNEL.test(kernels[file]));
}

/** A `.cu` file's text as an experiment. */
export function cudaExperiment(text: string): Experiment {
  return { version: 1, workload: 'cuda', kernels: { 'main.cu': text } };
}

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/g;
const PLACEHOLDER = '// Your code here.';

/** CUDA with no comment and nothing in its functions for the GPU, as the first draft of a starter. */
export function cudaStubOf(text: string): string {
  const code = text.replace(COMMENT_OR_LITERAL, (_, literal = ' ') => literal);
  // Braces in a string must not count.
  const plain = code.replace(COMMENT_OR_LITERAL, (literal) => ' '.repeat(literal.length));
  let [stub, from] = ['', 0];
  for (const { 0: heading, index } of plain.matchAll(/\b__(?:global|device)__[^;{]*\)[^;{=]*\{/g)) {
    if (index < from) continue;
    let end = index + heading.length;
    for (let depth = 1; depth; end++) {
      // Where a function of a broken text ends is not known, and any part of it may give the solution away.
      if (end === plain.length) return `${PLACEHOLDER}\n`;
      depth += Number(plain[end] === '{') - Number(plain[end] === '}');
    }
    stub += `${code.slice(from, index + heading.length)}\n  ${PLACEHOLDER}\n}`;
    from = end;
  }
  return `${(stub + code.slice(from))
    .replace(/[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}
