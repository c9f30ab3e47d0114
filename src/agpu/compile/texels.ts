import { DEFAULT_TEXEL, TEXEL_FORMATS } from '../../wgsl/texels';
import type { Access, Action, Register, TextureAxis, TextureRegion } from '../ir';
import type { Builder } from './builder';
import { columns } from './operators';

// A texture lies in storage, layer by layer and row by row, and a texel is loaded or stored like an array's element.
// A GPU does the rest in hardware, so only the access itself may be a step.

export interface Coordinate {
  register: Register;
  signed: boolean;
}

export type TexelAddress = Record<TextureAxis, Coordinate>;

const AXES = ['layers', 'height', 'width'] as const;

export function sizeOf(builder: Builder, region: TextureRegion, axis: TextureAxis): Register {
  const known = builder.inputs.find(
    (each) => each.name === 'textureSize' && each.region === region && each.side === axis,
  );
  return known?.out ?? builder.input({ out: builder.register(), name: 'textureSize', region, side: axis });
}

/** For each word of a texel, the channels in it, as places in (r, g, b, a). */
function channelsByWord({ texture }: TextureRegion): number[][] {
  const { order, channel } = TEXEL_FORMATS[texture.format];
  return columns(order, 4 / channel.bytes);
}

function checkedIndex(
  builder: Builder,
  { name }: TextureRegion,
  axis: TextureAxis | 'levels',
  signed: boolean,
): Action {
  return { kind: 'index', variable: name, signed, stride: 1, unit: 'register', axis, side: builder.fallibleSide() };
}

/** A texture has one level. */
export function checkLevel(builder: Builder, region: TextureRegion, { register, signed }: Coordinate): void {
  const zero = builder.constant(0);
  if (register === zero) return;
  builder.emit(
    checkedIndex(builder, region, 'levels', signed),
    0,
    [zero, register, builder.constant(1)],
    builder.registers(1),
  );
}

/**
 * The access to a texel. One outside the texture does not happen: it is a `hazard`, or is `skipped` in silence.
 * With `none`, the caller has seen to it that the texel lies inside.
 */
function texelAccess(
  builder: Builder,
  region: TextureRegion,
  at: TexelAddress,
  outside: 'hazard' | 'skipped' | 'none',
): Access {
  const { bytes } = TEXEL_FORMATS[region.texture.format];
  const [zero, nowhere] = [builder.constant(0), builder.constant(-1)];
  const free = builder.computeUncounted.bind(builder);
  let [texel, inside] = [zero, builder.constant(1)];
  for (const axis of AXES) {
    const { register, signed } = at[axis];
    const size = sizeOf(builder, region, axis);
    const before = texel === zero ? zero : free('multiply', texel, size);
    texel = register === zero ? before : free('add', before, register);
    if (register === zero || outside === 'none') continue;
    inside = free('and', inside, free('lessUnsigned', register, size));
    if (outside === 'hazard')
      builder.emit(checkedIndex(builder, region, axis, signed), 0, [zero, register, size], builder.registers(1));
  }
  const offset = free('multiply', texel, builder.constant(bytes));
  const parts = Array.from({ length: bytes / 4 }, (_, k) => ({ offset: 4 * k, bytes: 4 }));
  return { region, base: 0, offset: outside === 'none' ? offset : free('select', nowhere, offset, inside), parts };
}

/** Gives (r, g, b, a). */
export function loadTexel(
  builder: Builder,
  region: TextureRegion,
  at: TexelAddress,
  outside: 'hazard' | 'none',
  steps: number,
): Register[] {
  const { scalar, packing } = TEXEL_FORMATS[region.texture.format];
  const words = channelsByWord(region);
  const access = texelAccess(builder, region, at, outside);
  const rgba = DEFAULT_TEXEL.map((value) => builder.constant(value, scalar));
  builder.emit({ kind: 'load', ...access }, steps, [], builder.registers(words.length)).forEach((word, index) => {
    words[index].forEach((channel, part) => {
      rgba[channel] = packing ? builder.computeUncounted(`unpack${packing}`, word, builder.constant(part)) : word;
    });
  });
  return rgba;
}

/** WGSL says that a store outside the texture does nothing, so it is no hazard. */
export function storeTexel(builder: Builder, region: TextureRegion, at: TexelAddress, rgba: Register[]): void {
  const { packing } = TEXEL_FORMATS[region.texture.format];
  const packed = channelsByWord(region)
    .map((channels) => channels.map((channel) => rgba[channel]))
    .map((parts) => (packing ? builder.computeUncounted(`pack${packing}`, ...parts) : parts[0]));
  builder.hasEffect();
  builder.emit({ kind: 'store', ...texelAccess(builder, region, at, 'skipped') }, 1, packed);
}
