import type { Params } from './params';

/** A starter whose buffers the last kernel had too fills them from the user's table or image, as that kernel did. */
export function keepInput(
  preset: Partial<Params>,
  { buffers: before = {} }: Partial<Params>,
): Partial<Params> | undefined {
  const names = Object.keys(preset.buffers ?? {});
  const filled = Object.entries(before).filter(
    ([name, { fill }]) => (fill === 'input' || fill === 'pattern') && names.includes(name),
  );
  if (!filled.length || !names.every((name) => Object.hasOwn(before, name))) return undefined;
  return { ...preset, buffers: { ...preset.buffers, ...Object.fromEntries(filled) } };
}

/** A photo that no buffer asks for takes the place of the test card. */
export function withPhoto(params: Params): Params {
  const buffers = Object.entries(params.buffers);
  if (buffers.some(([, { fill }]) => fill === 'input')) return params;
  const filled = buffers.map(([name, spec]) => [name, spec.fill === 'pattern' ? { ...spec, fill: 'input' } : spec]);
  return { ...params, buffers: Object.fromEntries(filled) };
}
