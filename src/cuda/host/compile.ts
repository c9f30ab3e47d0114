import type { Linked } from '../../wasm/encoding';
import { encodeModule } from '../../wasm/module';
import { fail } from '../syntax/tokens';
import type { Func, Program } from '../tree/tree';
import { compileFunction } from './functions';
import { Linker } from './linker';

/** A program's host code as WebAssembly, which can reach nothing but its own memory and its `imports`. */
export type HostProgram = Pick<Linker, 'sites' | 'stackVariables' | 'unset' | 'globals' | 'imports' | 'heapStart'> & {
  /** It exports `start`. */
  bytes: Uint8Array<ArrayBuffer>;
};

export function compileHost(program: Program, start: Func, confined?: string): HostProgram {
  const compiled = new Map<Func, Linked>();
  const linker: Linker = new Linker(program, (func) => {
    if (!compiled.has(func)) compiled.set(func, compileFunction(linker, func));
    return compiled.get(func)!;
  });
  const bytes = encodeModule([linker.link(start)]);
  const { sites, stackVariables, unset, globals, imports, heapStart } = linker;
  const stray = sites.find(({ file }) => file === confined);
  if (stray) fail(stray, `In this exercise, ${confined} may hold only code that runs on the GPU.`);
  return { bytes, sites, stackVariables, unset, globals, imports, heapStart };
}
