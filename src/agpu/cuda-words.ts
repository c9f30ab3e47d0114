const WORDS = new Map(
  Object.entries({
    'workgroupBarrier()': '__syncthreads()',
    'storageBarrier()': '__syncthreads()',
    'workgroup memory': 'shared memory',
    workgroup: 'block',
    invocation: 'thread',
    dispatch: 'launch',
  }),
);
/** Names in quotes are the user's, and stay. */
const WORD = /'\w+'|\w+Barrier\(\)|workgroup memory|workgroup|invocation|dispatch/g;

/** A hazard or a warning, for someone who has written CUDA. */
export function inCudaWords<Remark extends { message: string }>(remark: Remark): Remark {
  return { ...remark, message: remark.message.replace(WORD, (word) => WORDS.get(word) ?? word) };
}
