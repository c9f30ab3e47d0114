import type { HostValue } from '../wgsl/layout';
import type { Overrides } from '../wgsl/module';
import type { EntryPoint } from '../wgsl/reflect';
import type { Place, Source } from '../wgsl/source';
import type { TexelFormat } from '../wgsl/texels';

export interface Limits {
  bufferBytes: number;
  bindingBytes: number;
  workgroupBytes: number;
  /** Invocations in one workgroup. */
  lanes: number;
  /** Workgroups along one dimension of a dispatch. */
  workgroups: number;
  storageBuffers: number;
  storageTextures: number;
  /** Texels along one side of a texture. */
  textureSide: number;
}

/** What every WebGPU device offers. */
export const DEFAULT_LIMITS: Limits = {
  bufferBytes: 2 ** 28,
  bindingBytes: 2 ** 27,
  workgroupBytes: 16384,
  lanes: 256,
  workgroups: 65535,
  storageBuffers: 8,
  storageTextures: 4,
  textureSide: 8192,
};

/** A bound range starts at a multiple of this many bytes. */
export const BINDING_ALIGNMENT = 256;

export interface MachineInfo {
  /** `software` is real WebGPU on a CPU, such as SwiftShader. */
  kind: 'gpu' | 'software' | 'model';
  name: string;
  limits: Limits;
  /** The range of subgroup widths, where the machine has subgroups. */
  subgroups?: { min: number; max: number };
  /** How long a read takes when there is nothing to wait for. */
  readbackMs?: number;
}

/** A range of a machine's memory. `allocate` gives a whole allocation, and `range` a part of one. */
export interface Buffer {
  readonly id: number;
  readonly label: string;
  readonly offset: number;
  readonly bytes: number;
}

export interface TextureShape {
  format: TexelFormat;
  width: number;
  height: number;
  /** More than one needs a `_2d_array` type in the kernel. */
  layers?: number;
}

/**
 * A 2D texture of one level. It is written, read, copied, cleared and freed like a buffer, but only as a whole.
 * Its bytes are its layers, each row by row with no gaps.
 */
export interface Texture extends Buffer, Readonly<Required<TextureShape>> {}

export interface Sampler {
  filter: 'nearest' | 'linear';
  /** What lies beyond the edges. */
  address: 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
}

export function isTexture(value: Bindings[string]): value is Texture {
  return typeof value === 'object' && 'format' in value && typeof value.format === 'string';
}

export function range(buffer: Buffer, offset: number, bytes = buffer.bytes - offset): Buffer {
  if (isTexture(buffer)) throw new RangeError(`'${buffer.label}' is a texture, and is used only as a whole`);
  if (offset < 0 || bytes < 0 || offset + bytes > buffer.bytes) {
    throw new RangeError(`bytes ${offset} to ${offset + bytes} lie outside '${buffer.label}' (${buffer.bytes} bytes)`);
  }
  return { id: buffer.id, label: buffer.label, offset: buffer.offset + offset, bytes };
}

/** Sets the words of a buffer from `firstWord` on, which are 0 before. Any stretch may be asked for, in any order. */
export type WordFill = (firstWord: number, words: Int32Array) => void;

/** A compiled entry point. It belongs to the machine that compiled it. */
export type Kernel = EntryPoint;

/** By the kernel's own names: a buffer, a texture, a sampler, or for a `var<uniform>` also a plain value. Unused names are ignored. */
export type Bindings = Record<string, Buffer | Sampler | HostValue>;

/** Along x, y and z. */
export type Triple = [number, number, number];

/** How many workgroups to run, or a buffer whose first three words say so. */
export type Grid = number | readonly [number, number?, number?] | { indirect: Buffer };

/**
 * The calls that a host program may make. They take effect in order. Only `compile` and `read` wait, and `compile` only for the text to be validated;
 * everything else is queued, and is sent on its way by the next `read`.
 */
export interface Machine {
  readonly info: MachineInfo;
  /** Zeroed memory, rounded up to whole words. It is freed with the run at the latest. */
  allocate(label: string, bytes: number): Buffer;
  /** A zeroed texture. */
  allocateTexture(label: string, shape: TextureShape): Texture;
  free(buffer: Buffer): void;
  write(target: Buffer, data: ArrayBufferView): void;
  /** Copies all of `source` to the start of `target`, which lies in another allocation. */
  copy(source: Buffer, target: Buffer): void;
  clear(target: Buffer): void;
  compile(source: Source, entry: string, overrides?: Overrides): Promise<Kernel>;
  /** One allocation may not be bound for writing and in any other way in the same dispatch. */
  dispatch(kernel: Kernel, bindings: Bindings, grid: Grid): void;
  read(source: Buffer): Promise<ArrayBuffer>;
  /** Shows RGBA pixels, a word each and row by row, without their passing through the host. */
  present(pixels: Buffer, width: number, height: number): void;
  /** Queues work that is no part of the algorithm, such as a picture. It is neither timed nor counted. */
  untimed(queue: () => void): void;
  /** A GPU only: waits until the driver has finished with every kernel so far. */
  compiled?(): Promise<void>;
  /** A GPU with a clock only: the milliseconds that the timed work queued so far takes. Nothing if the clock misbehaves. */
  readClock?(): Promise<number | undefined> | undefined;
  /** The model under CUDA's rules only: warns if nothing has written some of a range. `describe` gets the first such byte. */
  warnIfUnwritten?(source: Buffer, place: Place, describe: (byte: number) => string): void;
  /** Says that what is queued from now on runs on a check's own data. The model then gives no warnings about values. */
  leaveUserData?(): void;
  /** The model only: gives a whole allocation its contents, or else zeros, and may put off each part until it is touched. */
  writeLazily?(target: Buffer, fill?: WordFill): void;
  /** The model only: just some workgroups of each dispatch run, so no buffer ends with an answer. */
  readonly sampled?: boolean;
}

/** Receives what a host program presents. */
export type Screen = (frame: ImageBitmap | ImageData) => void;

/** A size that this machine cannot take. The message names the limit. */
export class LimitError extends Error {}

/** The machine failed under a run: it was lost, ran out of memory, or met an endless loop. */
export class MachineError extends Error {}

/**
 * A valid kernel that this GPU cannot take, and the model can. A machine or a host program throws it, and the run
 * begins again on the model. `reason` goes on from "because", with no full stop.
 */
export class NeedsModelError extends MachineError {
  constructor(readonly reason: string) {
    super(`This GPU cannot take this kernel, because ${reason}.`);
  }
}
