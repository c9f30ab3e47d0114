import type { Grid, Machine } from '../src/gpu/machine';
import { assemble } from '../src/wgsl/source';

/** Runs `main` with a buffer for each of `buffers`, and gives their words afterwards. */
export async function runKernel(machine: Machine, text: string, buffers: Record<string, Uint32Array>, grid: Grid = 1) {
  const kernel = await machine.compile(assemble({ 'main.wgsl': text }), 'main');
  const bound = Object.entries(buffers).map(([name, words]) => {
    const buffer = machine.allocate(name, words.byteLength);
    machine.write(buffer, words);
    return [name, buffer] as const;
  });
  machine.dispatch(kernel, Object.fromEntries(bound), grid);
  const after: Record<string, Uint32Array> = {};
  for (const [name, buffer] of bound) after[name] = new Uint32Array(await machine.read(buffer));
  return after;
}
