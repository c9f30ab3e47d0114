// The names that a shader of compute.toys may use without declaring them.

const SIZES = [2, 3, 4];
const SCALARS = { int: 'i32', uint: 'u32', float: 'f32', bool: 'bool' };

export const TOY_SAMPLERS = ['nearest', 'bilinear', 'trilinear'].flatMap((name) => [name, `${name}_repeat`]);

const ALIASES = [
  ...Object.entries(SCALARS).flatMap(([name, scalar]) => [
    ...(name === scalar ? [] : [[name, scalar]]),
    ...SIZES.map((size) => [`${name}${size}`, `vec${size}<${scalar}>`]),
  ]),
  ...SIZES.flatMap((columns) => SIZES.map((rows) => [`float${columns}x${rows}`, `mat${columns}x${rows}<f32>`])),
];

const BINDINGS = [
  ['screen', 'var screen: texture_storage_2d<rgba16float, write>'],
  ['time', 'var<uniform> time: Time'],
  ['mouse', 'var<uniform> mouse: Mouse'],
  ['custom', 'var<uniform> custom: Custom'],
  ['dispatch', 'var<uniform> dispatch: DispatchInfo'],
  ['pass_in', 'var pass_in: texture_2d_array<f32>'],
  ['pass_out', 'var pass_out: texture_storage_2d_array<rgba16float, write>'],
  ...['channel0', 'channel1'].map((name) => [name, `var ${name}: texture_2d<f32>`]),
  ...TOY_SAMPLERS.map((name) => [name, `var ${name}: sampler`]),
];

/** Each name's declaration. `sliders` are the members of `custom`. */
export function preludeFor(sliders: string[]): Map<string, string> {
  return new Map<string, string>([
    ...ALIASES.map(([name, type]) => [name, `alias ${name} = ${type};`] as const),
    ...BINDINGS.map(([name, variable], binding) => [name, `@group(0) @binding(${binding}) ${variable};`] as const),
    ['Time', 'struct Time { elapsed: f32, delta: f32, frame: u32 }'],
    ['Mouse', 'struct Mouse { pos: vec2i, click: i32, zoom: f32, start: vec2i, delta: vec2i }'],
    ['DispatchInfo', 'struct DispatchInfo { id: u32 }'],
    ['Custom', `struct Custom { ${(sliders.length ? sliders : ['unused']).map((name) => `${name}: f32`).join(', ')} }`],
    ['keyDown', 'fn keyDown(key: u32) -> bool { return false; }'],
    ['assert', 'fn assert(index: i32, holds: bool) {}'],
    ['passStore', 'fn passStore(layer: i32, at: vec2i, value: vec4f) { textureStore(pass_out, at, layer, value); }'],
    [
      'passLoad',
      'fn passLoad(layer: i32, at: vec2i, level: i32) -> vec4f { return textureLoad(pass_in, clamp(at, vec2i(), vec2i(textureDimensions(pass_in)) - 1), layer, 0); }',
    ],
    [
      'passSampleLevelBilinearRepeat',
      'fn passSampleLevelBilinearRepeat(layer: i32, uv: vec2f, level: f32) -> vec4f { return textureSampleLevel(pass_in, bilinear_repeat, uv, layer, level); }',
    ],
  ]);
}
