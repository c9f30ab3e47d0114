import { nameLine } from '../../wgsl/source';
import { VARIADIC, VARIADIC_KINDS, makePointer } from '../host/layout';
import { unsupported } from '../syntax/tokens';
import { Exit, SIGNALLED } from './findings';
import { type Origin, describeAllocation } from './memory';
import { printf } from './printf';
import { type Process, type Service, asBytes, fromBytes } from './process';
import { scanf } from './scanf';

const STDIN = 1n;
const WRITTEN_FILE = 4n;
const FREED_BY: Partial<Record<Origin, string>> = {
  malloc: 'free',
  new: 'delete',
  'new[]': 'delete[]',
  cudaMalloc: 'cudaFree',
  cudaMallocManaged: 'cudaFree',
  cudaMallocHost: 'cudaFreeHost',
};

export function freeingFunction(origin: Origin): string | undefined {
  return FREED_BY[origin];
}

/** Like a processor's registers, the whole numbers and the floats among variadic arguments form two queues. */
function variadicArguments({ memory }: Process): { integers: bigint[]; floats: number[] } {
  const [integers, floats]: [bigint[], number[]] = [[], []];
  const { view } = memory;
  for (let index = 0; index < memory.control('variadicCount'); index++) {
    const slot = VARIADIC.start + index * VARIADIC.slotBytes;
    const kind = VARIADIC_KINDS[view.getInt32(slot + 8, true)];
    if (kind === 'double') floats.push(view.getFloat64(slot, true));
    else integers.push(kind === 'int' ? BigInt(view.getUint32(slot, true)) : view.getBigInt64(slot, true));
  }
  return { integers, floats };
}

function formatted(process: Process, format: bigint): string {
  const { memory, findings } = process;
  const text = memory.text(format);
  if (/%[-+ #\d.*lL]*[aAn]/.test(text.replaceAll('%%', '')))
    unsupported(memory.place, 'the formats %a and %n of printf');
  const { integers, floats } = variadicArguments(process);
  const missing = (wanted: string): 0 => {
    const message = `The format at ${nameLine(memory.place)} asks for ${wanted}, and there is none among the arguments. A compiled program prints garbage there.`;
    findings.warn('misuse', memory.place, message);
    return 0;
  };
  const integer = (): bigint => integers.shift() ?? BigInt(missing('a whole number'));
  return printf(text, {
    integer,
    float: () => floats.shift() ?? missing('a float'),
    text(maxLength) {
      const pointer = integer();
      return pointer ? memory.text(pointer, maxLength) : '(null)';
    },
  });
}

function heapServices({ memory, findings }: Process): Record<string, Service> {
  const allocate = (origin: Origin, bytes: bigint): bigint =>
    makePointer(memory.allocate(origin, Number(BigInt.asUintN(64, bytes))).id);
  function release(pointer: bigint, origin: Origin): void {
    if (!pointer) return;
    const { allocation, offset } = memory.find(pointer);
    const { place } = memory;
    const refuse = (why: string): never =>
      findings.crash('misuse', place, `Line ${place.line} frees ${why}`, SIGNALLED.abort);
    if (!allocation) return refuse('a pointer that was never set.');
    const [what, proper] = [describeAllocation(allocation), FREED_BY[allocation.origin]];
    if (allocation.origin === 'variable') refuse(`${what}, which is a variable, and was not allocated.`);
    if (allocation.freedAt) refuse(`${what}, which was freed at ${nameLine(allocation.freedAt)} already.`);
    if (offset) refuse(`a pointer into the middle of ${what}.`);
    if (allocation.origin !== origin) {
      const mismatch = `${what} with ${FREED_BY[origin]}, and it needs ${proper ?? 'no freeing'}.`;
      if (allocation.origin.startsWith('cuda')) refuse(mismatch);
      findings.warn('misuse', place, `Line ${place.line} frees ${mismatch}`);
    }
    return memory.release(allocation);
  }
  return {
    malloc: (bytes: bigint) => allocate('malloc', bytes),
    free: (pointer: bigint) => release(pointer, 'malloc'),
    __new: (bytes: bigint, isArray: number) => allocate(isArray ? 'new[]' : 'new', bytes),
    __delete: (pointer: bigint, isArray: number) => release(pointer, isArray ? 'new[]' : 'new'),
    __allocate_array: (bytes: bigint) => allocate('array', bytes),
    __release_array: (pointer: bigint) => release(pointer, 'array'),
    __allocated_bytes: (pointer: bigint) => memory.find(pointer).allocation?.bytes ?? 0,
    memcpy(target: bigint, source: bigint, bytes: bigint) {
      memory.bytes(target, Number(BigInt.asUintN(64, bytes)), true).set(memory.bytes(source, Number(bytes), false));
      return target;
    },
    memset(target: bigint, byte: number, bytes: bigint) {
      memory.bytes(target, Number(BigInt.asUintN(64, bytes)), true).fill(byte);
      return target;
    },
    memcmp(first: bigint, second: bigint, bytes: bigint) {
      const [a, b] = [first, second].map((pointer) => memory.bytes(pointer, Number(BigInt.asUintN(64, bytes)), false));
      const at = a.findIndex((byte, index) => byte !== b[index]);
      return at < 0 ? 0 : a[at] - b[at];
    },
  };
}

function textServices(process: Process): Record<string, Service> {
  const { memory, input } = process;
  const print = (format: bigint): number => {
    const text = formatted(process, format);
    process.print(text);
    return text.length;
  };
  const printInto = (target: bigint, room: bigint, format: bigint): number => {
    const text = formatted(process, format);
    if (room) memory.writeText(target, text.slice(0, Number(BigInt.asUintN(64, room)) - 1));
    return text.length;
  };
  const scan = (from: typeof input, format: bigint): number => {
    const { integers } = variadicArguments(process);
    if (from === input && !input.text)
      process.findings.notes.add(
        `Line ${memory.place.line} reads from the keyboard, and the program was given no input.`,
      );
    return scanf(memory, from, memory.text(format), () => integers.shift() ?? 0n);
  };
  const written = new Set<string>();
  /** The program runs as in an empty folder, and what it writes there is not kept. */
  function open(path: bigint, mode: bigint): bigint {
    const [name, reads] = [fromBytes(memory.text(path)), /[r+]/.test(memory.text(mode))];
    if (reads && (written.has(name) || !memory.text(mode).startsWith('r')))
      unsupported(memory.place, 'a program that reads a file which it has written');
    if (!reads) written.add(name);
    process.findings.notes.add(
      reads
        ? `Line ${memory.place.line} cannot open "${name}": a program has no files here. It can read its input with scanf or cin.`
        : `Line ${memory.place.line} writes the file "${name}", which is not kept.`,
    );
    return reads ? 0n : WRITTEN_FILE;
  }
  const checked = (stream: bigint): bigint =>
    stream ||
    process.findings.crash('crash', memory.place, `Line ${memory.place.line} uses a file that could not be opened.`);
  return {
    printf: print,
    fprintf: (stream: bigint, format: bigint) =>
      checked(stream) === WRITTEN_FILE ? formatted(process, format).length : print(format),
    sprintf: (target: bigint, format: bigint) => printInto(target, -1n, format),
    snprintf: printInto,
    scanf: (format: bigint) => scan(input, format),
    fscanf: (stream: bigint, format: bigint) => scan(checked(stream) === STDIN ? input : { text: '', at: 0 }, format),
    sscanf: (text: bigint, format: bigint) => scan({ text: memory.text(text), at: 0 }, format),
    getchar: () => (input.at < input.text.length ? input.text.charCodeAt(input.at++) : -1),
    fopen: open,
    strtol(pointer: bigint, end: bigint, given: number) {
      const text = memory.text(pointer);
      const [start, sign, hex] = /^\s*([+-]?)(0x(?=[\da-f]))?/i.exec(text)!;
      const base = given || (hex ? 16 : text[start.length] === '0' ? 8 : 10);
      const first = start.length - (hex && base !== 16 ? 2 : 0);
      let [value, at] = [0n, first];
      for (; parseInt(text[at] ?? '', base) >= 0; at++) value = value * BigInt(base) + BigInt(parseInt(text[at], base));
      if (end) memory.at(end, 8).setBigInt64(0, pointer + BigInt(at > first ? at : 0), true);
      return BigInt.asIntN(64, sign === '-' ? -value : value);
    },
  };
}

/** A C string that lasts as long as the program. */
export function keepText({ memory }: Process, text: string): bigint {
  const bytes = asBytes(text);
  const pointer = makePointer(memory.allocate('array', bytes.length + 1).id);
  memory.writeText(pointer, bytes);
  return pointer;
}

/** The functions of the C library that `library/c.h` leaves to the runtime. */
export function libcServices(process: Process): Record<string, Service> {
  const { memory, findings } = process;
  const environment = new Map<string, bigint>();
  const words = ['./main', ...process.options.args];
  const crash = (what: string, code: number): never =>
    findings.crash('crash', memory.place, `At ${nameLine(memory.place)} ${what}.`, code);
  const atSite = (site: number): void => void (site >= 0 && memory.setControl('site', site));
  return {
    ...heapServices(process),
    ...textServices(process),
    getenv: (name: bigint) => environment.get(memory.text(name)),
    setenv(name: bigint, value: bigint, replaces: number) {
      if (replaces || !environment.has(memory.text(name)))
        environment.set(memory.text(name), keepText(process, fromBytes(memory.text(value))));
    },
    __argument_count: () => words.length,
    __argument_values() {
      const list = makePointer(memory.allocate('array', 8 * (words.length + 1)).id);
      const pointers = words.map((word) => keepText(process, word));
      pointers.forEach((pointer, index) => memory.at(list + BigInt(8 * index), 8).setBigInt64(0, pointer, true));
      return list;
    },
    exit(status: number) {
      throw new Exit(status & 255);
    },
    abort: () => crash('the program calls abort', SIGNALLED.abort),
    __assertion_failed: (text: bigint) => crash(`the assertion ${memory.text(text)} fails`, SIGNALLED.abort),
    __throw: () => unsupported(memory.place, 'exceptions, and this line throws one'),
    __stray_call: () => crash('the program calls a pointer that leads to no function', SIGNALLED.segmentation),
    __stack_overflow(site: number) {
      atSite(site);
      crash('the stack is full. Put large arrays on the heap, with malloc, new or a vector', SIGNALLED.segmentation);
    },
    __stray_access(pointer: bigint, bytes: number, writes: number, site: number) {
      atSite(site);
      memory.touch(pointer, bytes, writes !== 0, true);
      // Only memory that both sides share gets here. Once it is open, any access may be a write.
      memory.touch(pointer, bytes, true);
    },
    __seconds: () => process.epochSeconds + Math.floor(process.elapsedMs / 1000),
    __nanoseconds() {
      process.noteClockRead();
      return Math.round(1e6 * (1000 * process.options.seed + process.elapsedMs));
    },
    // The clock moves on, and nobody has to wait.
    usleep: (microseconds: bigint) => void (process.hiddenMs -= Number(microseconds) / 1000),
  };
}
