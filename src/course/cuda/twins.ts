import type { Shipped } from '../exercises';

/** What an exercise is in CUDA, where that is not what it is in WGSL. */
export interface Twin extends Partial<Pick<Shipped, 'prompt' | 'hints' | 'limits'>> {
  /** Takes the place of `BLOCKS` in its problem's launch. */
  blocks?: string;
}

const ENOUGH_BLOCKS = '(n + 63) / 64';

/** The exercises that come in CUDA too. Their files are `starters/<id>.cuh`, `solutions/<id>.cuh` and `problems/<problem>.cu`. */
// prettier-ignore
export const TWINS: Record<string, Twin | undefined> = {
  'first-kernel': { blocks: ENOUGH_BLOCKS,
    prompt: 'Set `out[i]` to `3 * x[i] + y[i]` for every `i` below `n`. There is no loop to write: one thread runs for each element, in blocks of 64.',
    hints: ['`blockIdx.x * blockDim.x + threadIdx.x` is the element that this thread looks after.', 'With 100 elements, 128 threads run. The last 28 must do nothing.'] },
  'ragged-tail': { blocks: ENOUGH_BLOCKS },
  'grid-stride': { blocks: '2',
    prompt: 'Only two blocks run, however long the arrays are. Make them cover every element, and share the work evenly.',
    hints: ['Each thread needs a loop.', 'Start at the thread’s own number, and step by the number of threads.'] },
  'two-dimensions': {
    prompt: 'A thread fills each cell of an n × n table. The guard keeps every write inside the array, and yet n = 10 fails.',
    hints: ['Blocks are 32 wide. Where does the thread at row 0, column 12 write?'] },
  coalesce: { blocks: '(n + 511) / 512',
    prompt: 'A block looks after 512 elements, and each thread takes 8 of them. The answer is right, and takes eight times the transactions that it needs. Deal the elements out differently.' },
  'along-rows': {
    prompt: 'The table is right, and every store of a warp takes 32 transactions. Make it one.',
    hints: ['The threads of a warp differ in `threadIdx.x`. Which cells are neighbours in memory?'] },
  'reverse-blocks': {
    prompt: 'Each block reverses its 64 elements through shared memory. Your GPU may even get it right. It is wrong all the same.',
    hints: ['Thread 0 reads what thread 63 writes. What makes it wait?'] },
  transpose: {
    prompt: 'This transpose reads rows and writes columns. Turn each 32 × 32 tile in shared memory, so that the writes run along rows too.',
    hints: ['Copy the tile in, pass a `__syncthreads()`, and copy it out.', 'The tile at (x, y) lands at (y, x). On the way out, read `tile[x][y]`.'] },
  'lost-update': {
    hints: ['`+=` is a load, an addition and a store. What if two threads load the same bin?', 'Use `atomicAdd`.'] },
  'private-bins': {
    prompt: 'Every warp sends its counts to global memory. Count within each block first.',
    hints: ['Atomics work on `__shared__` memory too. It holds garbage at first, so clear it.', 'After a `__syncthreads()`, 16 threads add one bin each to the global ones.'] },
};
