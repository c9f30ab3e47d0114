import { formatBytes, formatCount } from '../../format/units';
import type { Limits, Triple } from '../../gpu/machine';

// CUDA's limits on a launch.

export const MAX_THREADS = 1024;
const MAX_BLOCK: Triple = [1024, 1024, 64];
const MAX_GRID: Triple = [2 ** 31 - 1, 65535, 65535];
export const DEFAULT_SHARED_BYTES = 48 * 1024;
export const MAX_SHARED_BYTES = 227 * 1024;

/** What the model needs to know to run translated kernels. */
export const MODEL_RULES: { limits: Partial<Limits>; zeroed: string[] } = {
  limits: {
    lanes: MAX_THREADS,
    // Shuffles and votes may need some more.
    workgroupBytes: MAX_SHARED_BYTES + 8192,
    storageBuffers: 512,
    bufferBytes: 2 ** 31,
    bindingBytes: 2 ** 31,
  },
  zeroed: ['block_votes', 'warp_values', 'long_lock', 'messages'],
};

export const product = ([x, y, z]: Triple): number => x * y * z;

export function showSides(sides: Triple): string {
  return sides
    .slice(0, sides.findLastIndex((side) => side !== 1) + 1 || 1)
    .map(formatCount)
    .join(' × ');
}

/** Why CUDA refuses such a block, if it does. */
export function blockFault(block: Triple, sharedBytes: number, allowedBytes: number): string | undefined {
  if (!product(block)) return `a block needs at least one thread, and has ${showSides(block)}`;
  if (product(block) > MAX_THREADS)
    return `a block has at most ${formatCount(MAX_THREADS)} threads, not ${showSides(block)}`;
  if (block.some((side, axis) => side > MAX_BLOCK[axis])) return `a block's sides are at most ${showSides(MAX_BLOCK)}`;
  return sharedBytes > allowedBytes
    ? `it asks for ${formatBytes(sharedBytes)} of shared memory, and the limit is ${formatBytes(allowedBytes)}`
    : undefined;
}

/** Why CUDA refuses such a grid, if it does. */
export function gridFault(grid: Triple, block: Triple): string | undefined {
  if (!product(grid) || !product(block)) return `it asks for ${showSides(grid)} blocks of ${showSides(block)} threads`;
  return grid.some((side, axis) => side > MAX_GRID[axis])
    ? `a grid's sides are at most ${showSides(MAX_GRID)}, not ${showSides(grid)}`
    : undefined;
}
