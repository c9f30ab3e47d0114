import type { Sampler } from '../../gpu/machine';
import type { Register, TextureRegion } from '../ir';
import type { Builder } from './builder';
import { type Coordinate, loadTexel, sizeOf } from './texels';

// What a sampler does, spelled out in scalar operations. It is one step, and an access for each texel that it reads.

export interface Sampling {
  region: TextureRegion;
  sampler: Sampler;
  /** From 0 to 1 across the texture, and a move in whole texels. */
  coords: Register[];
  offset: Register[];
  layer: Coordinate;
}

const SIDES = ['width', 'height'] as const;
/** The texels around a point, as (right, below), in the order of `textureGather`. */
const CORNERS = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
];

/** The texel inside the texture that stands for one anywhere. */
function wrap(builder: Builder, { address }: Sampler, texel: Register, size: Register): Register {
  const free = builder.computeUncounted.bind(builder);
  const last = (length: Register): Register => free('subtract', length, builder.constant(1));
  if (address === 'clamp-to-edge') return free('minSigned', free('maxSigned', texel, builder.constant(0)), last(size));
  const period = address === 'repeat' ? size : free('add', size, size);
  const place = free('remainderUnsigned', free('add', free('remainderSigned', texel, period), period), period);
  return address === 'repeat' ? place : free('minSigned', place, free('subtract', last(period), place));
}

/** Along each side: the texel that a point lies in once it is moved back by `shift` texels, and how far into it. */
function locate(
  builder: Builder,
  { region, coords, offset }: Sampling,
  shift: number,
): { texel: Register; fraction: Register }[] {
  const free = builder.computeUncounted.bind(builder);
  return SIDES.map((side, k) => {
    const scaled = free('multiplyFloat', coords[k], free('signedToFloat', sizeOf(builder, region, side)));
    const point = free('subtractFloat', scaled, builder.constant(shift, 'f32'));
    const whole = free('floorFloat', point);
    return {
      texel: free('add', free('floatToSigned', whole), offset[k]),
      fraction: free('subtractFloat', point, whole),
    };
  });
}

/** The texels at some moves from a first one. WGSL clamps the layer. */
function fetch(
  builder: Builder,
  { region, sampler, layer }: Sampling,
  first: Register[],
  moves: number[][],
): Register[][] {
  const free = builder.computeUncounted.bind(builder);
  const known = (register: Register): Coordinate => ({ register, signed: false });
  const lastLayer = free('subtract', sizeOf(builder, region, 'layers'), builder.constant(1));
  const lowest = layer.signed ? free('maxSigned', layer.register, builder.constant(0)) : layer.register;
  const layers = known(free('minUnsigned', lowest, lastLayer));
  const [columns, rows] = SIDES.map((side, k) =>
    Array.from({ length: moves.length > 1 ? 2 : 1 }, (_, move) =>
      known(wrap(builder, sampler, free('add', first[k], builder.constant(move)), sizeOf(builder, region, side))),
    ),
  );
  return moves.map(([right, below], index) =>
    loadTexel(builder, region, { width: columns[right], height: rows[below], layers }, 'none', index ? 0 : 1),
  );
}

export function sample(builder: Builder, sampling: Sampling): Register[] {
  const isLinear = sampling.sampler.filter === 'linear';
  const [x, y] = locate(builder, sampling, isLinear ? 0.5 : 0);
  const texels = fetch(builder, sampling, [x.texel, y.texel], isLinear ? CORNERS : [[0, 0]]);
  if (!isLinear) return texels[0];
  const [lowerLeft, lowerRight, upperRight, upperLeft] = texels;
  const blend = (a: Register[], b: Register[], weight: Register): Register[] =>
    a.map((channel, k) => (channel === b[k] ? channel : builder.computeUncounted('mixFloat', channel, b[k], weight)));
  return blend(blend(upperLeft, upperRight, x.fraction), blend(lowerLeft, lowerRight, x.fraction), y.fraction);
}

/** One channel of the four texels that a linear filter would blend. */
export function gather(builder: Builder, sampling: Sampling, channel: number): Register[] {
  const first = locate(builder, sampling, 0.5).map(({ texel }) => texel);
  return fetch(builder, sampling, first, CORNERS).map((rgba) => rgba[channel]);
}
