import {
  type Type,
  f32Type,
  i32Type,
  isIntegerScalar,
  elemScalar,
  scalarType,
  typeToString,
  u32Type,
  vecType,
  voidType,
} from 'wesl/core';
import type { Sampler } from '../../gpu/machine';
import type { Layout } from '../../wgsl/layout';
import { TEXTURE_2D } from '../../wgsl/reflect-textures';
import { TEXEL_FORMATS, type TexelFormat, type TexelScalar, isTexelFormat } from '../../wgsl/texels';
import type { Register, TextureRegion } from '../ir';
import { type Builder, constantBits } from './builder';
import { type Pointer, referenceTo } from './references';
import { type Sampling, gather, sample } from './sampling';
import { type Coordinate, checkLevel, loadTexel, sizeOf, storeTexel } from './texels';
import { type Concrete, type Value, concrete, convert, scalarOf } from './values';

// WGSL's built-in functions of textures. A texture or a sampler is passed around as a pointer to its variable is.

/** These stand in until a dispatch says what is bound. */
const DEFAULT_FORMATS: Record<TexelScalar, TexelFormat> = { f32: 'rgba8unorm', u32: 'rgba8uint', i32: 'rgba8sint' };
const DEFAULT_SAMPLER: Sampler = { filter: 'nearest', address: 'clamp-to-edge' };
const WORD: Layout = { kind: 'scalar', scalar: 'u32', size: 4, align: 4 };
const WORDS: Layout = { kind: 'array', element: WORD, stride: 4, size: 4, align: 4 };
const MAX_OFFSET = 8;

export function handleVariable(builder: Builder, name: string, type: Type & { kind: 'texture' | 'sampler' }): Pointer {
  if (type.kind === 'sampler') return { kind: 'pointer', type, target: referenceTo(builder, name, concrete(type, [])) };
  const format = type.format ?? builder.options.formats?.[name] ?? DEFAULT_FORMATS[type.sampled?.scalar as TexelScalar];
  if (!TEXTURE_2D.test(type.name) || !isTexelFormat(format)) builder.unsupported(typeToString(type));
  const writable = type.access?.endsWith('write') ?? false;
  const region: TextureRegion = {
    name,
    space: 'storage',
    layout: WORDS,
    writable,
    atomicRoles: new Set(),
    texture: { format },
  };
  const position = { base: 0, offset: builder.constant(0) };
  return {
    kind: 'pointer',
    type,
    target: { kind: 'reference', name, type, space: 'storage', region, layout: WORDS, ...position },
  };
}

/** Takes the arguments of a call one after another, each as the type that its place asks for. */
class Arguments {
  private readonly left: (Value | Pointer)[];

  constructor(
    private readonly builder: Builder,
    private readonly name: string,
    private readonly all: (Value | Pointer)[],
  ) {
    this.left = [...all];
  }

  get isEmpty(): boolean {
    return this.left.length === 0;
  }

  mismatch(): never {
    return this.builder.invalid(
      `there is no '${this.name}(${this.all.map(({ type }) => typeToString(type)).join(', ')})'`,
    );
  }

  private value(): Value {
    const next = this.left.shift();
    return next && next.kind !== 'pointer' ? next : this.mismatch();
  }

  as(type: Type): Register[] {
    return convert(this.builder, this.value(), type).registers;
  }

  /** One or two of i32 or u32. */
  integers(count: 1 | 2): Coordinate[] {
    const value = this.value();
    const fits = count === 1 ? value.type.kind === 'scalar' : value.type.kind === 'vector' && value.type.size === count;
    if (!fits || !isIntegerScalar(elemScalar(value.type)!)) this.mismatch();
    const signed = scalarOf(this.builder, value.type) === 'i32';
    return convert(this.builder, value).registers.map((register) => ({ register, signed }));
  }

  texture(): { region: TextureRegion; type: Type & { kind: 'texture' } } {
    const next = this.left.shift();
    if (next?.kind !== 'pointer' || next.type.kind !== 'texture') return this.mismatch();
    return { region: next.target.region as TextureRegion, type: next.type };
  }

  sampler(): Sampler {
    const next = this.left.shift();
    if (next?.kind !== 'pointer' || next.type.kind !== 'sampler' || next.type.comparison) return this.mismatch();
    return this.builder.options.samplers?.[next.target.name] ?? DEFAULT_SAMPLER;
  }
}

function constantIn(builder: Builder, register: Register, low: number, high: number, what: string): number {
  const value = constantBits(register) ?? NaN;
  return value >= low && value <= high ? value : builder.invalid(`${what} must be a constant from ${low} to ${high}`);
}

function compileCall(builder: Builder, name: string, args: Arguments): Concrete {
  const zero = builder.constant(0);
  const channel =
    name === 'textureGather' ? constantIn(builder, args.integers(1)[0].register, 0, 3, 'the component') : 0;
  const { region, type } = args.texture();
  const { scalar } = TEXEL_FORMATS[region.texture.format];
  const texelType = vecType(4, scalarType(scalar));
  const [isArray, isSampled] = [type.name.endsWith('_array'), !type.access];
  const need = (holds: boolean): void => void (holds || args.mismatch());
  const layer = (): Coordinate => (isArray ? args.integers(1)[0] : { register: zero, signed: false });
  /** `levelOfDetail` has the types of the arguments that choose a level, and a texture has only one. */
  const sampling = (...levelOfDetail: Type[]): Sampling => {
    need(isSampled && (scalar === 'f32' || name === 'textureGather'));
    const given = { region, sampler: args.sampler(), coords: args.as(vecType(2, f32Type)), layer: layer() };
    for (const each of levelOfDetail) args.as(each);
    const offset = args.isEmpty ? [zero, zero] : args.as(vecType(2, i32Type));
    for (const move of offset) constantIn(builder, move, -MAX_OFFSET, MAX_OFFSET - 1, 'an offset');
    return { ...given, offset };
  };

  switch (name) {
    case 'textureDimensions':
      if (isSampled && !args.isEmpty) checkLevel(builder, region, args.integers(1)[0]);
      return concrete(vecType(2, u32Type), [sizeOf(builder, region, 'width'), sizeOf(builder, region, 'height')]);
    case 'textureNumLayers':
      need(isArray);
      return concrete(u32Type, [sizeOf(builder, region, 'layers')]);
    case 'textureNumLevels':
      need(isSampled);
      return concrete(u32Type, [builder.constant(1)]);
    case 'textureLoad': {
      if (type.access === 'write') builder.invalid(`'${region.name}' can only be written: its access mode is write`);
      const [[width, height], layers] = [args.integers(2), layer()];
      if (isSampled) checkLevel(builder, region, args.integers(1)[0]);
      return concrete(texelType, loadTexel(builder, region, { width, height, layers }, 'hazard', 1));
    }
    case 'textureStore': {
      if (!region.writable) builder.invalid(`'${region.name}' is read-only`);
      const [[width, height], layers] = [args.integers(2), layer()];
      storeTexel(builder, region, { width, height, layers }, args.as(texelType));
      return concrete(voidType, []);
    }
    case 'textureGather':
      return concrete(texelType, gather(builder, sampling(), channel));
    case 'textureSampleLevel':
      return concrete(texelType, sample(builder, sampling(f32Type)));
    case 'textureSampleGrad':
      return concrete(texelType, sample(builder, sampling(vecType(2, f32Type), vecType(2, f32Type))));
    case 'textureSampleBaseClampToEdge': {
      need(isSampled && !isArray && scalar === 'f32');
      const sampler = { ...args.sampler(), address: 'clamp-to-edge' } as const;
      const coords = args.as(vecType(2, f32Type));
      return concrete(texelType, sample(builder, { region, sampler, coords, layer: layer(), offset: [zero, zero] }));
    }
    default:
      return args.mismatch();
  }
}

export function callTextureFunction(builder: Builder, name: string, given: (Value | Pointer)[]): Concrete {
  const args = new Arguments(builder, name, given);
  const { type, registers } = compileCall(builder, name, args);
  if (!args.isEmpty) args.mismatch();
  // The channels that a format lacks are no constants to WGSL.
  return concrete(type, builder.options.validating ? builder.registers(registers.length) : registers);
}
