import { type AbstractElem, type GlobalVarElem, type Type, typeOfDecl, typeOfExpr } from 'wesl/core';
import { type Module, attributeNumbers, declarationOf, declarationUsedBy } from './module';
import { type Place, errorAt, placeOfOffset } from './source';
import { calleeOf, walk } from './syntax/tree';
import { TEXEL_FORMATS, type TexelFormat, type TexelScalar, isTexelFormat } from './texels';

/** A module's variable that the host binds. */
export interface Slot {
  name: string;
  group: number;
  binding: number;
  place: Place;
}

export type TextureBinding = Slot & { arrayed: boolean; scalar: TexelScalar } & (
    | { access: 'read' | 'write' | 'read_write'; format: TexelFormat }
    /** It takes any format whose channels are of `scalar`. It is `filtered` unless it surely meets no sampler. */
    | { access: 'sampled'; format?: undefined; filtered: boolean }
  );

export interface SamplerBinding extends Slot {
  /** False where it gathers from a texture of integers, which WebGPU lets only a `nearest` sampler do. */
  mayFilter: boolean;
}

export interface Handles {
  textures: TextureBinding[];
  samplers: SamplerBinding[];
}

export const TEXTURE_2D = /^texture(_storage)?_2d(_array)?$/;
const TAKES_NO_SAMPLER = /^texture(Load|Dimensions|NumLayers|NumLevels)$/;

export function slotOf(module: Module, global: GlobalVarElem, what: string): Slot {
  const [group, binding] = ['group', 'binding'].map((name) => attributeNumbers(module, global, name)?.[0]);
  if (group === undefined || binding === undefined)
    throw errorAt(module.source, global.name.start, `a ${what} needs both @group and @binding`);
  const name = global.name.decl.ident.originalName;
  return { name, group, binding, place: placeOfOffset(module.source, global.name.start) };
}

/** The variables that may meet a sampler, and the samplers that gather integers. */
function samplingIn(module: Module, code: AbstractElem[]): Record<'filtered' | 'gatherIntegers', Set<unknown>> {
  const [filtered, gatherIntegers, unfiltered] = [new Set(), new Set(), new Set()];
  const visit = (node: AbstractElem): void => {
    if (node.kind === 'ref' && !unfiltered.has(node)) filtered.add(declarationUsedBy(module, node));
    if (node.kind !== 'call-expression' || declarationOf(module, calleeOf(node))) return;
    const name = calleeOf(node).originalName;
    if (TAKES_NO_SAMPLER.test(name)) unfiltered.add(node.arguments[0]);
    if (name !== 'textureGather') return;
    const result = typeOfExpr(node, module.types);
    if (result.kind === 'vector' && result.elem.scalar !== 'f32')
      gatherIntegers.add(declarationUsedBy(module, node.arguments[2]));
  };
  for (const root of code) walk(root, visit);
  return { filtered, gatherIntegers };
}

function textureOf(
  module: Module,
  global: GlobalVarElem,
  type: Type & { kind: 'texture' },
  filtered: boolean,
): TextureBinding {
  const slot = { ...slotOf(module, global, 'texture'), arrayed: type.name.endsWith('_array') };
  const refusal = (message: string): Error => errorAt(module.source, global.name.start, `'${slot.name}' ${message}`);
  if (!TEXTURE_2D.test(type.name))
    throw refusal(`is a ${type.name}: Lockstep has texture_2d, texture_storage_2d and their _array forms`);
  const { format, access, sampled } = type;
  if (format === undefined) return { ...slot, access: 'sampled', scalar: sampled?.scalar as TexelScalar, filtered };
  if (!isTexelFormat(format))
    throw refusal(`has the format ${format}: Lockstep has ${Object.keys(TEXEL_FORMATS).join(', ')}`);
  return { ...slot, access: access as 'read' | 'write' | 'read_write', format, scalar: TEXEL_FORMATS[format].scalar };
}

/** The textures and samplers among some declarations, as the functions among them use them. */
export function handlesOf(module: Module, declarations: AbstractElem[]): Handles {
  const handles: Handles = { textures: [], samplers: [] };
  const globals = declarations.filter((each): each is GlobalVarElem => each.kind === 'gvar' && !each.template);
  if (!globals.length) return handles;
  const { filtered, gatherIntegers } = samplingIn(module, declarations);
  const typeOf = (global: GlobalVarElem): Type => typeOfDecl(global.name.decl.ident, module.types);
  const hasSampler = globals.some((global) => typeOf(global).kind === 'sampler');
  for (const global of globals) {
    const type = typeOf(global);
    if (type.kind === 'texture')
      handles.textures.push(textureOf(module, global, type, hasSampler && filtered.has(global)));
    if (type.kind !== 'sampler') continue;
    if (type.comparison) throw errorAt(module.source, global.name.start, 'Lockstep has no sampler_comparison');
    handles.samplers.push({ ...slotOf(module, global, 'sampler'), mayFilter: !gatherIntegers.has(global) });
  }
  return handles;
}
