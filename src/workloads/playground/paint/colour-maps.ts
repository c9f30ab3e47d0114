/** Each has eight colours, evenly spaced from the least value to the largest. */
// prettier-ignore
export const COLOUR_MAPS = {
  grey: ['000000', '242424', '494949', '6d6d6d', '929292', 'b6b6b6', 'dbdbdb', 'ffffff'],
  ember: ['05040f', '2a0f4f', '66176b', 'a52c60', 'dc4f3b', 'f98a1a', 'fbc844', 'fffbd0'],
  ocean: ['040814', '0b2045', '10407a', '11699e', '1c94b0', '4fbfb8', 'a3e2cb', 'f4fdf0'],
  meadow: ['3d0a54', '433880', '345f8d', '26838e', '20a486', '55c467', 'a5db37', 'fbe725'],
  diverging: ['1f4e9e', '4583c4', '8fbbdd', 'dde9f1', 'f7e4d6', 'efa683', 'd35f4a', 'a11729'],
  wheel: ['ff5470', 'ff9a3c', 'ffd966', '2fe0b0', '22a7ff', '5a5cff', 'c04df0', 'ff5470'],
};

export type ColourMap = keyof typeof COLOUR_MAPS;

/** `rgb` takes an element's scalars as they are, and `linear-rgb` as amounts of light. */
export const COLOURS = ['rgb', 'linear-rgb', ...(Object.keys(COLOUR_MAPS) as ColourMap[])] as const;

export function stopsOf(map: ColourMap): number[][] {
  return COLOUR_MAPS[map].map((hex) => [...[0, 2, 4].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255), 1]);
}
