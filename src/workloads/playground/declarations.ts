import type { Scalar } from '../../wgsl/layout';
import type { TextureBinding } from '../../wgsl/reflect-textures';
import { bufferType, paddingOf } from './buffers';
import { repeatingIn } from './passes';
import { type Inputs, allResources, isBuffer } from './problem';
import { isTextureBinding } from './tab';
import { lastName, mapUniform } from './uniforms';

/** What the form offers, whether or not its settings make a problem. */
export interface Declarations {
  buffers: {
    name: string;
    type: string;
    padding?: string;
    length?: number;
    written: boolean;
    texture?: Pick<TextureBinding, 'arrayed' | 'scalar' | 'format'>;
  }[];
  samplers: string[];
  uniforms: { path: string; scalar: Scalar; automatic: boolean }[];
  overrides: { name: string; scalar: Scalar; value?: number }[];
  entries: string[];
  referenceEntries: string[];
  headings?: string[];
}

export function declarationsOf(inputs: Inputs): Declarations {
  const { params, main, reference, data, names, knobs } = inputs;
  const local = repeatingIn([...params.passes, ...(params.referencePasses ?? [])]).flatMap(
    ({ counter, sizes = {} }) => [counter, ...Object.keys(sizes)],
  );
  const automatic = new Set([...names.keys(), ...local]);
  const declarations: Declarations = {
    buffers: [],
    samplers: [...new Set([...main.samplers, ...reference.samplers].map(({ name }) => name))],
    uniforms: [],
    overrides: knobs.map(({ name, scalar }) => ({ name, scalar, value: names.get(name) })),
    entries: main.kernels.map(({ entry }) => entry),
    referenceEntries: reference.kernels.map(({ entry }) => entry),
    headings: data?.headings,
  };
  for (const binding of allResources(inputs)) {
    const { name, written } = binding;
    if (isTextureBinding(binding)) {
      const { format, scalar, arrayed } = binding;
      declarations.buffers.push({ name, written, type: format ?? scalar, texture: { arrayed, scalar, format } });
      continue;
    }
    const { layout } = binding;
    if (!isBuffer(binding, params)) {
      mapUniform(layout, name, (path, scalar) =>
        declarations.uniforms.push({ path, scalar, automatic: automatic.has(lastName(path)) }),
      );
      continue;
    }
    const shape = bufferType(binding);
    const { element, fixedLength } = shape;
    const scalars = [...new Set(element.map(({ scalar }) => scalar))].join(', ');
    const type = element.length > 1 ? `${element.length} × ${scalars}` : scalars;
    declarations.buffers.push({
      name,
      type,
      padding: paddingOf(shape),
      length: fixedLength,
      written,
    });
  }
  return declarations;
}
