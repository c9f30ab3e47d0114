import { KernelError } from '../wgsl/source';
import { check } from './check/check';
import { findFile, furtherSources } from './file-names';
import { builtInHeader, libraryFor } from './library/library';
import { Macros } from './syntax/macros';
import { type Include, preprocess } from './syntax/preprocess';
import { LIBRARY_FILE, Missing, type Token, fail, tokenize } from './syntax/tokens';
import type { Program } from './tree/tree';

/** A `.cu` file, with the other files of its program by their names: headers, and further source files. */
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
/** People write these in quotes too. Like every header in angle brackets, they add nothing to what is always there. */
const STANDARD_HEADER =
  /^(cublas|curand|cuComplex|cooperative_groups|nvToolsExt|std|(cuda|cub|thrust|nvtx3|sys)\/)|^(cuda(_runtime(_api)?|_fp16|_bf16|_profiler_api|_device_runtime_api|_texture_types)?|device_(launch_parameters|(atomic_)?functions|types)|vector_(types|functions)|math|time|string|assert|float|limits|unistd)\.h$|^\w+$/;

function includeFrom({ headers = {} }: CudaFiles): Include {
  return (name, quoted, directive) => {
    const builtIn = builtInHeader(name);
    // A program's own "time.h" is not <sys/time.h>.
    const own = quoted || !STANDARD_HEADER.test(name) ? findFile(headers, name) : undefined;
    if (own !== undefined) return tokenize(own, headers[own]);
    if (builtIn || !quoted || STANDARD_HEADER.test(name)) return builtIn;
    const message = `The file "${name}" is not here. Add it to the program's files.`;
    throw new Missing('file', name, [{ ...directive.place, severity: 'error', message }]);
  };
}

function checkWith(files: CudaFiles, definitions: string): Program {
  const { file, text, headers = {} } = files;
  const library = libraryFor([text, ...Object.values(headers)]);
  const macros = new Macros(new Map(library.macros.defined));
  preprocess({ [LIBRARY_FILE]: definitions }, macros, () => undefined);
  const further = furtherSources(text, headers);
  const sources = { [file]: text, ...Object.fromEntries(further.map((name) => [name, headers[name]])) };
  const own = preprocess(sources, macros, includeFrom(files), files.confined);
  const end: Token = { kind: 'end', text: '', spaced: true, place: own.at(-1)?.place ?? { file, line: 1 } };
  return check([...library.tokens, ...own, end], library.tokens.length, further.length ? Object.keys(sources) : []);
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

const FOR_DEVICE = `#define ${ARCHITECTURE} 750`;

/** A program as its kernels see it, with macros as from nvcc's `-D`. Throws a `KernelError` with the first fault. */
export function checkForDevice(files: CudaFiles, macros: Record<string, number>): Program {
  const definitions = Object.entries(macros).map(([name, value]) => `#define ${name} ${value}`);
  return compiling(files.file, () => checkWith(files, [FOR_DEVICE, ...definitions].join('\n')));
}

/** Throws a `KernelError` with the first fault. */
export function checkProgram(files: CudaFiles): CheckedProgram {
  return compiling(files.file, () => {
    const host = checkWith(files, '');
    const differs = [files.text, ...Object.values(files.headers ?? {})].some((text) => text.includes(ARCHITECTURE));
    return { host, device: differs ? checkWith(files, FOR_DEVICE) : host };
  });
}
