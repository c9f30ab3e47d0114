import { KernelError } from '../wgsl/source';
import { check } from './check/check';
import c from './library/c.h?raw';
import cuda from './library/cuda.h?raw';
import half from './library/half.h?raw';
import helpers from './library/helpers.h?raw';
import std from './library/std.h?raw';
import { Macros } from './syntax/macros';
import { type Include, preprocess } from './syntax/preprocess';
import { LIBRARY_FILE, type Token, fail, tokenize } from './syntax/tokens';
import type { Program } from './tree/tree';

/** A `.cu` file, with the headers of its own that it may include, by the names that it includes them by. */
export interface CudaFiles {
  file: string;
  text: string;
  headers?: Record<string, string>;
  /** A header that may hold only code for the GPU, and whose macros end with it, so that it cannot get round the host code. */
  confined?: string;
}

/** A program as host code sees it and as kernels do. They differ only where it asks for `__CUDA_ARCH__`. */
export interface CheckedProgram {
  host: Program;
  device: Program;
}

const ARCHITECTURE = '__CUDA_ARCH__';
const SAMPLE_HELPERS = /^helper_(cuda|functions|timer|string)\.h$/;
/** People write these in quotes too. Like every header in angle brackets, they add nothing to what is always there. */
const STANDARD_HEADER =
  /^(cuda|device_|cooperative_groups|vector_|nv|std|sys\/)|^(math|time|string|assert|float|limits|unistd)\.h$|^\w+$/;

let library: { tokens: Token[]; macros: Macros } | undefined;

function includeFrom({ headers = {} }: CudaFiles): Include {
  return (name, quoted, directive) => {
    if (SAMPLE_HELPERS.test(name)) return tokenize(LIBRARY_FILE, helpers);
    if (name === 'cuda_fp16.h') return tokenize(LIBRARY_FILE, half);
    if (Object.hasOwn(headers, name)) return tokenize(name, headers[name]);
    if (!quoted || STANDARD_HEADER.test(name)) return undefined;
    return fail(directive.place, `The file "${name}" is not here. Paste its text in the place of this line.`);
  };
}

function checkWith(files: CudaFiles, definitions: string): Program {
  if (!library) {
    const macros = new Macros();
    library = { macros, tokens: preprocess(LIBRARY_FILE, c + cuda + std, macros, () => undefined) };
  }
  const macros = new Macros(new Map(library.macros.defined));
  preprocess(LIBRARY_FILE, definitions, macros, () => undefined);
  const own = preprocess(files.file, files.text, macros, includeFrom(files), files.confined);
  const end: Token = { kind: 'end', text: '', spaced: true, place: own.at(-1)?.place ?? { file: files.file, line: 1 } };
  return check([...library.tokens, ...own, end], library.tokens.length);
}

/** Runs a step of the compiler, none of whose faults may name the library or be a crash. */
export function compiling<T>(file: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    const place = { file, line: 1 };
    // Firefox calls a full stack an InternalError.
    if (error instanceof RangeError || (error as Error).name === 'InternalError')
      fail(place, 'This program is nested too deeply to compile.');
    if (error instanceof KernelError && error.diagnostics[0].file === LIBRARY_FILE)
      fail(place, error.diagnostics[0].message);
    throw error;
  }
}

/** Throws a `KernelError` with the first fault. */
export function checkProgram(files: CudaFiles): CheckedProgram {
  return compiling(files.file, () => {
    const host = checkWith(files, '');
    const differs = [files.text, ...Object.values(files.headers ?? {})].some((text) => text.includes(ARCHITECTURE));
    return { host, device: differs ? checkWith(files, `#define ${ARCHITECTURE} 750`) : host };
  });
}
