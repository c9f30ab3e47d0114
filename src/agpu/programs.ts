import QuickLRU from 'quick-lru';
import type { Module } from '../wgsl/module';
import type { EntryPoint } from '../wgsl/reflect';
import type { BuilderOptions } from './compile/builder';
import { compileEntry } from './compile/entry';
import { UnsupportedError } from './errors';
import { type Program, type ProgramOptions, generateProgram } from './generate/program';

const MAX_AREA_BYTES = 2 ** 28;

/** An edit leaves most kernels as they were, and a run that follows finds them compiled, and optimised by the browser. */
const programs = new QuickLRU<string, Program>({ maxSize: 48 });

/** The program for an entry point, of which `module` is the excerpt. */
export function programFor(module: Module, kernel: EntryPoint, options: BuilderOptions & ProgramOptions): Program {
  const { text, spans } = module.source;
  const key = JSON.stringify([kernel.entry, options, spans]) + text;
  let program = programs.get(key);
  if (!program) {
    program = generateProgram(compileEntry(module, kernel, options), options);
    if (program.area.bytes > MAX_AREA_BYTES)
      throw new UnsupportedError(kernel.place, 'its invocations have too many variables');
    programs.set(key, program);
  }
  return program;
}
