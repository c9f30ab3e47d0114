/** Parts of CUDA and of C++ that lie outside the subset, by the names that belong to them. */
const OUTSIDE: [RegExp, string][] = [
  [/^(cublas|CUBLAS)/, 'this part of cuBLAS'],
  [/^(curand|CURAND)/, 'this part of cuRAND'],
  [/^(cufft|CUFFT|cudnn|CUDNN|cusparse|cusolver|nccl|nvml)/, "NVIDIA's libraries"],
  [/^(nvcuda|wmma)$/, 'tensor cores'],
  [/^__nv_fp8/, 'this kind of float'],
  [/^(tex[123]D|texture$|surf[123]D|cuda(Texture|Surface|Array|Channel|Resource))/, 'this kind of texture'],
  [/^cudaGraph|NodeParams$/, 'graphs that are not captured from a stream'],
  [/^(cu[A-Z]|CU[a-z])/, "CUDA's driver API"],
  [/^(omp_|pthread_|MPI_)/, 'threads on the host'],
  [/^(torch|at|c10|PYBIND11_MODULE|TORCH_CHECK)$/, 'PyTorch extensions'],
  [/^cv$/, 'OpenCV'],
  [/^(cutlass|cute)$/, 'CUTLASS'],
  [/^(asm|__asm__|__asm)$/, 'inline assembly'],
];

/** Slides and chats often lose some of their underscores. */
const UNDERSCORED = ['__global__', '__device__', '__host__', '__shared__', '__constant__', '__syncthreads'];

export function isOutsideSubset(name: string): boolean {
  return OUTSIDE.some(([pattern]) => pattern.test(name));
}

export function isLibraryName(name: string, within: 'library' | 'program' | undefined): boolean {
  return within === 'library' || /^(cuda[A-Z]|__)/.test(name);
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

export function suggestion(name: string, known: string[]): string {
  const allowed = Math.min(2, Math.floor(name.length / 4));
  const near = known.filter((other) => Math.abs(other.length - name.length) <= allowed);
  const distances = near.map((other) => editDistance(name.toLowerCase(), other.toLowerCase()));
  const best = distances.indexOf(Math.min(allowed, ...distances));
  return best < 0 ? '' : ` Did you mean '${near[best]}'?`;
}

/** `within` says whose scope was named before it, if any was. */
export function explainUnknownName(
  name: string,
  known: string[],
  within: 'library' | 'program' | undefined,
  inStd: boolean,
): string {
  const outside = OUTSIDE.find(([pattern]) => pattern.test(name));
  if (outside) return `Lockstep cannot run ${outside[1]} ('${name}').`;
  if (/^__(shfl\w*|ballot|any|all)$/.test(name) && known.includes(`${name}_sync`))
    return `CUDA no longer has '${name}'. Write ${name}_sync, with the mask 0xffffffff as its first argument.`;
  const [, bare] = /^_*(.*?)_*$/.exec(name)!;
  const meant = UNDERSCORED.find((word) => word !== name && word.replace(/^_+|_+$/g, '') === bare);
  if (meant && !within) return `'${name}' is not declared. Did you mean '${meant}'?`;
  if (inStd && !within) return `'${name}' is not declared. Write std::${name}.`;
  const near = suggestion(name, known);
  if (isLibraryName(name, within)) return `'${name}' is not in the part of the library that Lockstep has.${near}`;
  return `'${name}' is not declared${near ? '' : ', or is not in the part of the library that Lockstep has'}.${near}`;
}
