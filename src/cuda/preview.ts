import type { Triple } from '../gpu/machine';
import { KernelError, type Source } from '../wgsl/source';
import { type LaunchShape, argumentsOf } from './device/launch-shape';
import type { Executable } from './executable';
import type { Func } from './tree/tree';

const USUAL_BLOCK: Triple = [256, 1, 1];
export const USUAL_SHARED_BYTES = 4096;
/** Templates can make a great many kernels. The rest are translated when they are launched. */
const MAX_PREVIEWS = 24;

/** A kernel as it is translated before anything is known of its launches. */
export interface Preview {
  name: string;
  block: Triple;
  translated: Source | KernelError;
}

/** Each pointer leads to the start of an allocation of its own. */
export function plainShape(kernel: Func, block: Triple): LaunchShape {
  const pointers = argumentsOf(kernel).filter(({ type }) => type.kind === 'pointer');
  return {
    block,
    sharedBytes: USUAL_SHARED_BYTES,
    pointers: pointers.map((_, allocation) => ({ allocation, shifted: false })),
    nativeWarps: true,
    maxLanes: Infinity,
  };
}

export function previewKernels(executable: Executable): Preview[] {
  return executable.kernels.slice(0, MAX_PREVIEWS).map((kernel) => {
    const { name, usualBlock: block = USUAL_BLOCK } = kernel;
    try {
      return { name, block, translated: executable.translate(kernel, plainShape(kernel, block)).source };
    } catch (error) {
      if (error instanceof KernelError) return { name, block, translated: error };
      throw error;
    }
  });
}
