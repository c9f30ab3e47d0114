import { Executable } from '../../cuda/executable';
import { type Preview, previewKernels } from '../../cuda/preview';
import { KernelError } from '../../wgsl/source';
import type { Statement } from '../workload';
import type { Params } from './params';

export const MAIN = 'main.cu';
/** A second tab, for a program that includes it. An exercise can then fix `main` and leave the kernels open. */
export const KERNELS = 'kernels.cuh';

export interface Problem {
  params: Params;
  seed: number;
  input: string;
  expectedOutput?: string;
  includesKernels: boolean;
  /** The program, or its first fault. */
  compiled: Executable | KernelError;
  previews: Preview[];
  /** The run may end once the model has seen each kernel. */
  sampled?: boolean;
}

/** A program may say in comments what it should print. Another that is pasted over it then takes that away too. */
export function expectationIn(text: string): string | undefined {
  const lines = Array.from(text.matchAll(/^\/\/ Should print: (.*)/gm), ([, line]) => line);
  return lines.length ? lines.join('\n') : undefined;
}

export function prepare({ params, seed, input }: Statement<Params>, tabs: Record<string, string>): Problem {
  const includesKernels = tabs[MAIN].includes(`"${KERNELS}"`) && !Object.hasOwn(params.headers, KERNELS);
  const expectedOutput = params.expectedOutput ?? expectationIn(tabs[MAIN]);
  const problem = { params, seed, expectedOutput, input: input?.text ?? '', includesKernels };
  try {
    const compiled = new Executable({
      file: MAIN,
      text: tabs[MAIN],
      headers: { [KERNELS]: tabs[KERNELS], ...params.headers },
    });
    return { ...problem, compiled, previews: previewKernels(compiled) };
  } catch (error) {
    if (error instanceof KernelError) return { ...problem, compiled: error, previews: [] };
    throw error;
  }
}
