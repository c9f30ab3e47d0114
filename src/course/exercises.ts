import type { Count } from '../lab/experiment/exercise-format';

export const KINDS = { fill: 'Fill in the kernel', bug: 'Find the bug', budget: 'Meet the budget' };

/** One of the course's exercises. Its kernels are `starters/<id>.wgsl`, `solutions/<id>.wgsl` and `problems/<problem>.wgsl`. */
export interface Shipped {
  id: string;
  title: string;
  kind: keyof typeof KINDS;
  prompt: string;
  hints: string[];
  problem: string;
  /** The playground's parameters. */
  params: Record<string, unknown>;
  /** The n of each public case, and the parameters of each hidden one. */
  sizes: number[];
  hidden: Record<string, unknown>[];
  /** Its one goal: all of these must hold. */
  limits: Partial<Record<Count, number>>;
}

const SMALL = { fill: 'random', range: [-9, 10] };
const SQUARE = { length: 'n * n' };
const below = (high: number): object => ({ fill: 'random', range: [0, high] });
const workgroups = (...sides: (string | number)[]): object => ({ passes: [{ entry: 'main', workgroups: sides }] });
const invocations = (...sides: string[]): object => ({ passes: [{ entry: 'main', invocations: sides }] });

type Setting = Pick<Shipped, 'problem' | 'params' | 'sizes' | 'hidden'>;

function setting(problem: string, buffers: object, launch: object, sizes: number[], hidden: number[]): Setting {
  return { problem, params: { buffers, ...launch }, sizes, hidden: hidden.map((n) => ({ n })) };
}

const axpy = (launch: object, n: number): Setting =>
  setting('axpy', { x: SMALL, y: SMALL }, launch, [n, 100], [1, 577, 5003]);
const table = setting('table', { x: SMALL, y: SMALL, table: SQUARE }, invocations('n', 'n'), [32, 10], [1, 37, 70]);
const transpose = setting(
  'transpose',
  { matrix: { ...SQUARE, ...below(10) }, turned: SQUARE },
  workgroups('n / 32', 'n / 32'),
  [64, 10],
  [1, 45, 97],
);
const blockSums = setting(
  'block-sums',
  { x: SMALL, sums: { length: 'n / 256' } },
  workgroups('n / 256'),
  [1024, 300],
  [1, 777, 2817],
);
const histogram = setting('histogram', { x: below(16) }, invocations('n'), [2048, 100], [1, 777, 3001]);

/** The largest of random numbers lies in one workgroup only, so here it lies in each of ten in turn, and at both ends. */
const PEAKS = Array.from({ length: 10 }, (_, group) => ({
  n: 2305,
  buffers: { x: { length: 'n', fill: [...Array(256 * group + ((37 * group) % 256) * Number(group < 9)).fill(0), 5] } },
}));

/** For the stack machine. In each, no operation can be taken for another, and the last fills the stack. */
const PROGRAMS = [
  [0, 1, 3, 4, 0, 1, 2, 3],
  [0, 1, 3],
  [0, 1, 4, 0, 1, 0, 4, 1, 0, 1, 4, 3, 2, 3, 2, 4, 3, 2, 2],
];

// prettier-ignore
export const EXERCISES: Shipped[] = [
  { id: 'first-kernel', title: 'Your first kernel', kind: 'fill', ...axpy(invocations('n'), 512), limits: { span: 40 },
    prompt: 'Set `out[i]` to `3 * x[i] + y[i]` for every `i`. There is no loop to write: one invocation runs for each element, in workgroups of 64.',
    hints: ['`id.x` is the element that this invocation looks after.', 'With 100 elements, 128 invocations run. `arrayLength(&out)` tells the last 28 to do nothing.'] },
  { id: 'ragged-tail', title: 'The ragged tail', kind: 'bug', ...axpy(invocations('n'), 512), limits: { span: 40 },
    prompt: 'This kernel is right for 512 elements and not for 100. Find out why, and mend it.',
    hints: ['Press Check, and run the case that fails.', 'What is the last valid index of an array of 100 elements?'] },
  { id: 'grid-stride', title: 'More elements than threads', kind: 'fill', ...axpy(workgroups(2), 512), limits: { span: 120 },
    prompt: 'Only two workgroups run, however long the arrays are. Make them cover every element, and share the work evenly.',
    hints: ['Each invocation needs a loop.', 'Start at `id.x`, and step by the number of invocations.'] },
  { id: 'two-dimensions', title: 'Off the edge of the table', kind: 'bug', ...table, limits: { span: 40 },
    prompt: 'An invocation fills each cell of an n × n table. The guard keeps every write inside the buffer, and yet n = 10 fails.',
    hints: ['Workgroups are 32 wide. Where does the invocation at row 0, column 12 write?'] },
  { id: 'coalesce', title: 'Side by side', kind: 'budget', ...axpy(workgroups('n / 512'), 1024), limits: { transactions: 96, span: 300 },
    prompt: 'A workgroup looks after 512 elements, and each lane takes 8 of them. The answer is right, and moves eight times the blocks that it needs. Deal the elements out differently.',
    hints: ['Run it, and click the line with the long bar.', 'In one turn of the loop, the 32 lanes of a warp should touch 32 neighbouring words.'] },
  { id: 'along-rows', title: 'Along the rows', kind: 'budget', ...table, limits: { transactions: 96, span: 40 },
    prompt: 'The table is right, and every store of a warp touches 32 blocks. Make it one.',
    hints: ['The lanes of a warp differ in `id.x`. Which cells are neighbours in memory?'] },
  { id: 'reverse-blocks', title: 'Reverse a block', kind: 'bug', limits: { span: 40 },
    ...setting('reverse', { x: SMALL }, workgroups('n / 64'), [256], [64, 448, 768]),
    prompt: 'Each workgroup reverses its 64 elements through workgroup memory. Your GPU may even get it right. It is wrong all the same.',
    hints: ['Lane 0 reads what lane 63 writes. What makes it wait?'] },
  { id: 'early-return', title: 'Nobody leaves early', kind: 'bug', limits: { span: 60 },
    ...setting('differences', { x: SMALL }, workgroups('n / 64'), [256, 100], [1, 321, 705]),
    prompt: 'This kernel takes the differences of neighbours, and the compiler will not have it. Keep the barrier, and make it legal.',
    hints: ['Every invocation of a workgroup must reach a barrier, or none.', 'Guard the loads and the store instead of returning.'] },
  { id: 'transpose', title: 'Transpose through a tile', kind: 'budget', ...transpose, limits: { transactions: 256, span: 600 },
    prompt: 'This transpose reads rows and writes columns. Turn each 32 × 32 tile in workgroup memory, so that the writes run along rows too.',
    hints: ['Copy the tile in, pass a barrier, and copy it out.', 'The tile at (x, y) lands at (y, x). On the way out, read `tile[lane.x][row]`.'] },
  { id: 'even-and-odd', title: 'Even and odd', kind: 'budget', limits: { divergentBranches: 0, span: 160 },
    ...setting('alternate', { x: below(100) }, workgroups('n / 64'), [256], [64, 448, 768]),
    prompt: 'Even and odd elements need different work, so every warp runs both branches. Give the lanes other elements, so that no warp diverges.',
    hints: ['A workgroup has two warps: lanes 0 to 31, and 32 to 63.', 'Let the first warp take all the even places of the block.'] },
  { id: 'tree-divergence', title: 'A tree that rests in warps', kind: 'budget', ...blockSums, limits: { divergentBranches: 32, span: 400 },
    prompt: 'In this tree every second lane works, then every fourth, so all warps diverge round after round. Do the same additions with less divergence.',
    hints: ['Give the k-th addition of a round to lane k.'] },
  { id: 'pad-the-tile', title: 'A column in one bank', kind: 'budget', ...transpose, limits: { bankConflicts: 0, transactions: 256, span: 300 },
    prompt: 'Global memory is used perfectly here, but reading a column of the tile takes a warp 32 turns. Remove every bank conflict.',
    hints: ['Word w lies in bank w mod 32. In which banks do words 0, 32 and 64 lie?', 'Rows need not lie exactly 32 words apart.'] },
  { id: 'tree-banks', title: 'A tree without conflicts', kind: 'budget', ...blockSums, limits: { bankConflicts: 0, span: 200 },
    prompt: 'The working lanes of this tree are neighbours, but the words that they use are not. Remove every bank conflict.',
    hints: ['A sum does not mind which pairs are added first.', 'Fold the upper half onto the lower half.'] },
  { id: 'lost-update', title: 'The lost update', kind: 'bug', ...histogram, limits: { span: 60 },
    prompt: 'The bins of this histogram add up to far less than n. Make it count every element.',
    hints: ['`+=` is a load, an addition and a store. What if two lanes load the same bin?', 'Declare the bins as `atomic<u32>`, and use `atomicAdd`.'] },
  { id: 'check-then-act', title: 'Atomic, and still wrong', kind: 'bug', limits: { span: 150 },
    ...setting('largest', { x: below(1_000_000) }, invocations('n'), [1024, 30], []),
    hidden: [{ n: 1 }, { n: 32 }, { n: 333 }, ...PEAKS],
    prompt: 'Every access to `largest` is atomic, so there is no data race. Yet a smaller value can overwrite a larger one.',
    hints: ['What can other lanes do between this lane’s load and its store?', 'One built-in function does both.'] },
  { id: 'private-bins', title: 'Bins of your own', kind: 'budget', ...histogram, limits: { transactions: 80, span: 100 },
    prompt: 'Every warp sends its counts to global memory. Count within each workgroup first.',
    hints: ['Workgroup memory may be atomic too, and starts as zeros.', 'After a barrier, 16 lanes add one bin each to the global ones.'] },
  { id: 'block-sum', title: 'Sum a block', kind: 'fill', ...blockSums, limits: { span: 300 },
    prompt: 'Each workgroup has loaded its 256 elements. Add them up in about log 256 = 8 rounds.',
    hints: ['In each round, half of the remaining values are added to the other half.', 'The barrier belongs inside the loop and outside the `if`.'] },
  { id: 'cascade', title: 'Climb the tree once', kind: 'budget', limits: { steps: 4000, span: 400 },
    ...setting('total', { x: SMALL }, workgroups(2), [4096, 300], [1, 1777, 9001]),
    prompt: 'Two workgroups sum the whole array, and climb a tree for every 256 elements. Most lanes rest for most of it. Do less work.',
    hints: ['One lane can add many elements with no barrier at all.'] },
  { id: 'scan-race', title: 'A scan that trips over itself', kind: 'bug', limits: { span: 300 },
    ...setting('scan', { x: SMALL }, workgroups(1), [256, 100], [1, 177, 255]),
    prompt: 'This prefix sum has a barrier in every round, and still has a race. Mend it, and keep it parallel.',
    hints: ['In one round, lane 5 reads `partial[4]` while lane 4 writes it.', 'Read into a variable, wait, and then write.'] },
  { id: 'compact', title: 'Keep the positive ones', kind: 'fill', limits: { span: 300 },
    ...setting('compact', { x: SMALL }, workgroups(1), [256, 100], [1, 177, 255]),
    prompt: 'Move the positive elements to the front of `kept`, in their order. The rest of `kept` stays zero. One workgroup runs.',
    hints: ['An atomic counter would lose the order on a real GPU.', 'Scan flags that are 1 for a positive element and 0 otherwise.'] },
  { id: 'wavefront', title: 'A wavefront', kind: 'fill', limits: { span: 3500 },
    ...setting('paths', { coins: { ...SQUARE, ...below(10) }, best: SQUARE }, workgroups(1), [24, 5], [1, 41, 64]),
    prompt: 'Each cell needs the one above it and the one to its left. Call `fill` for every cell, on as many at once as you can. One workgroup runs.',
    hints: ['Cells with the same row + column do not need each other.', '`best` is in storage, so the barrier is `storageBarrier()`.'] },
  { id: 'product-tiles', title: 'Tile a matrix product', kind: 'budget', limits: { transactions: 400, span: 900 },
    ...setting('product', { a: { ...SQUARE, ...SMALL }, b: { ...SQUARE, ...SMALL }, c: SQUARE }, workgroups('n / 16', 'n / 16'), [32], [16, 48]),
    prompt: 'Each invocation loads a whole row and a whole column by itself. Let a workgroup share 16 × 16 tiles of both matrices.',
    hints: ['Each lane loads one element of each tile.', 'A tile needs two barriers: before it is used, and before it is replaced.'] },
  { id: 'halo', title: 'A stencil with a halo', kind: 'budget', limits: { transactions: 64, span: 200 },
    ...setting('window', { x: SMALL }, workgroups('n / 128'), [512, 100], [1, 389, 1409]),
    prompt: 'This stencil loads every element nine times. Load each workgroup’s 128 elements once, with the neighbours that they need.',
    hints: ['The block needs 4 more elements on each side: 136 in all.', 'The first and the last four lanes can each load one more.'] },
  { id: 'stack-machine', title: 'A stack machine', kind: 'fill', limits: { span: 400 },
    ...setting('postfix', { program: { fill: [0, 1, 3, 0, 1, 2, 4, 2] }, a: below(256), b: below(256) }, invocations('n'), [256, 10], []),
    hidden: PROGRAMS.map((fill, index) => ({ n: 641 + 32 * index, buffers: { program: { fill }, a: below(2 ** 32), b: below(2 ** 32) } })),
    prompt: 'Finish the interpreter. `A` and `B` push a word, `AND` and `OR` combine the top two, and `NOT` inverts the top one. Each bit of a word is a separate case, so use `&`, `|` and `~`. Hidden cases run other programs.',
    hints: ['`top` is the first free place on the stack.'] },
  { id: 'subset-sum', title: 'Try every subset', kind: 'fill', limits: { span: 300 },
    ...setting('subsets', { weights: { fill: 'random', range: [1, 8] } }, invocations('2 ^ n'), [10, 5], [4, 9, 12]),
    prompt: 'Count the subsets of the n weights that add up to `2 * n`. Let each invocation try one.',
    hints: ['Bit k of `id.x` says whether weight k is in.', 'With n = 5 there are 32 subsets and 64 invocations.'] },
];
