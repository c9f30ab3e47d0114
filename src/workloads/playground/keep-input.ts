import type { Params } from './params';

/** A starter whose buffers the last kernel had too fills them from the user's table or image, as that kernel did. */
export function keepInput(
  preset: Partial<Params>,
  { buffers: before = {} }: Partial<Params>,
): Partial<Params> | undefined {
  const names = Object.keys(preset.buffers ?? {});
  const filled = Object.entries(before).filter(([name, { fill }]) => fill === 'input' && names.includes(name));
  if (!filled.length || !names.every((name) => Object.hasOwn(before, name))) return undefined;
  return { ...preset, buffers: { ...preset.buffers, ...Object.fromEntries(filled) } };
}
