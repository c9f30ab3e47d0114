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
const WORD = /'\w+'|\w+Barrier\(\)|workgroup memory|workgroup|invocation|dispatch/gi;

export function cudaWording(text: string): string {
  return text.replace(WORD, (word) => {
    const lowered = WORDS.get(word[0].toLowerCase() + word.slice(1));
    return WORDS.get(word) ?? (lowered ? lowered[0].toUpperCase() + lowered.slice(1) : word);
  });
}

/** A hazard, a warning or a finding, for someone who has written CUDA. */
export function inCudaWords<Remark extends { message: string }>(remark: Remark): Remark {
  return { ...remark, message: cudaWording(remark.message) };
}
