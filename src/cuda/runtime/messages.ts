import type { Triple } from '../../gpu/machine';
import type { Place } from '../../wgsl/source';
import { FIRST_FAULT, type Message, type TranslatedKernel, WARP_SIZE } from '../device/launch-shape';
import { alignmentOf, nameOf, sizeOf, unqualified } from '../tree/types';
import { printf } from './printf';

// The host's side of `begin_message` in device/helpers.wgsl.

const HEADER_WORDS = 4;

export interface Launched {
  kernel: TranslatedKernel;
  place: Place;
  grid: Triple;
  block: Triple;
}

export interface Sent {
  launch: Launched;
  number: number;
  kind: number;
  message: Message;
  block: number;
  thread: number;
  barriers: number;
  words: Uint32Array;
}

const asText = (bytes: number[]): string => bytes.map((byte) => String.fromCharCode(byte)).join('');

function wordCounts(message: Message): number[] {
  return message.kind === 'print'
    ? message.types.map((type) => (sizeOf(type) === 8 && type.kind !== 'float' ? 2 : 1))
    : [];
}

/** Launches are numbered from 1, so a 0 is where the messages end. */
function parse(words: Uint32Array, launches: Launched[]): Sent[] {
  const all: Sent[] = [];
  for (let at = 0; words[at];) {
    const [number, who, block, barriers] = words.subarray(at, (at += HEADER_WORDS));
    const [launch, kind] = [launches[number - 1], who & 0xffff];
    const message = kind >= FIRST_FAULT ? launch.kernel.faults[kind - FIRST_FAULT] : launch.kernel.prints[kind];
    const length = wordCounts(message).reduce((sum, count) => sum + count, 0);
    all.push({
      launch,
      number,
      kind,
      message,
      block,
      thread: who >>> 16,
      barriers,
      words: words.subarray(at, (at += length)),
    });
  }
  return all;
}

/** One warp's messages as they come when its lanes run in step: the earliest statement that any lane is at, lane by lane. */
function inStep(warp: Sent[]): Sent[] {
  const lanes: Sent[][] = Array.from({ length: WARP_SIZE }, () => []);
  for (const sent of warp.toReversed()) lanes[sent.thread % WARP_SIZE].push(sent);
  const ordered: Sent[] = [];
  while (ordered.length < warp.length) {
    const earliest = Math.min(...lanes.map((lane) => lane.at(-1)?.kind ?? Infinity));
    for (const lane of lanes) if (lane.at(-1)?.kind === earliest) ordered.push(lane.pop()!);
  }
  return ordered;
}

/** CUDA promises no order between threads. This one is the same on every machine: by launch, block, barrier and warp. */
export function readMessages(words: Uint32Array, launches: Launched[]): Sent[] {
  const compare = (a: Sent, b: Sent): number =>
    a.number - b.number ||
    a.block - b.block ||
    a.barriers - b.barriers ||
    Math.floor(a.thread / WARP_SIZE) - Math.floor(b.thread / WARP_SIZE);
  const warps: Sent[][] = [];
  for (const sent of parse(words, launches).sort(compare)) {
    if (warps.length && !compare(warps.at(-1)![0], sent)) warps.at(-1)!.push(sent);
    else warps.push([sent]);
  }
  return warps.flatMap(inStep);
}

/** What a kernel's printf prints. A GPU reads an argument's bits as the format says, whatever their type. */
export function printedText({ message, words, launch }: Sent & { message: { kind: 'print' } }): string {
  const counts = wordCounts(message);
  let at = 0;
  const values = message.types.map((type, index) => {
    const own = words.slice(at, (at += counts[index]));
    const bits = new DataView(new ArrayBuffer(8));
    if (type.kind === 'float') bits.setFloat64(0, new Float32Array(own.buffer)[0], true);
    else own.forEach((word, half) => bits.setUint32(4 * half, word, true));
    return bits;
  });
  const next = (): DataView => values.shift() ?? new DataView(new ArrayBuffer(8));
  return printf(asText(message.format), {
    integer: () => next().getBigInt64(0, true),
    float: () => next().getFloat64(0, true),
    text(maxLength) {
      const pointer = next();
      const bytes = launch.kernel.strings.get(pointer.getInt32(0, true));
      return bytes ? asText(bytes.slice(pointer.getInt32(4, true), -1)).slice(0, maxLength) : '(null)';
    },
  });
}

function coordinates(index: number, [x, y, z]: Triple): string {
  return y * z === 1
    ? String(index)
    : `(${[index % x, Math.floor(index / x) % y, ...(z > 1 ? [Math.floor(index / x / y)] : [])].join(', ')})`;
}

export function describeFault({ message, launch, thread, block }: Sent): string {
  const who = `thread ${coordinates(thread, launch.block)} of block ${coordinates(block, launch.grid)}`;
  const where = `At line ${message.place.line}`;
  if (message.kind === 'assertion') return `${where} the assertion ${asText(message.text)} fails for ${who}.`;
  if (message.kind === 'misaligned')
    return `${where}, ${who} uses a misaligned pointer. The address of its ${nameOf(unqualified(message.type))} must be a multiple of ${alignmentOf(message.type)} bytes.`;
  if (message.kind !== 'stray-pointer')
    return `${where}, ${who} waits at a __syncthreads() that other threads of its block pass by. All of them must reach the same one.`;
  const given = message.name
    ? `'${message.name}', which the launch at line ${launch.place.line} has pointed at`
    : 'a pointer that is stored in device memory, and leads to';
  const pointer = {
    null: 'a null pointer.',
    unset: 'a pointer that was never set.',
    host: `${given} host memory. A kernel needs memory from cudaMalloc, filled with cudaMemcpy.`,
    freed: `${given} memory that has been freed.`,
  }[message.to];
  return `${where}, ${who} follows ${pointer}`;
}
