import QuickLRU from 'quick-lru';
import type { AbstractElem } from 'wesl/core';
import { builtinCalled } from '../wgsl/analysis/flow';
import { findNonUniformCall } from '../wgsl/analysis/uniformity';
import { excerptOf } from '../wgsl/edits/excerpt';
import { type Module, type Overrides, findEnable, parseModule } from '../wgsl/module';
import { checkAliasing } from '../wgsl/rules/aliasing';
import { checkConstants } from '../wgsl/rules/constants';
import { checkDeclarations } from '../wgsl/rules/declarations';
import { checkStatements } from '../wgsl/rules/statements';
import { type Diagnostic, KernelError, type Source, errorAt } from '../wgsl/source';
import { someNode } from '../wgsl/syntax/tree';
import { checkTypes } from './compile/type-check';

const valid = new QuickLRU<string, true>({ maxSize: 32 });

/** Whether a directive or an attribute says that a subgroup operation outside uniform control flow is no error. */
function relaxesSubgroups(node: AbstractElem): boolean {
  const filter = node.kind === 'directive' ? node.directive : node.kind === 'attribute' ? node.attribute : undefined;
  if (filter?.kind !== 'diagnostic' && filter?.kind !== '@diagnostic') return false;
  return filter.rule[0].name === 'subgroup_uniformity' && filter.severity.name !== 'error';
}

function checkUniformity(module: Module): void {
  const subgroups =
    findEnable(module, 'subgroups') && !module.declarations.some((each) => someNode(each, relaxesSubgroups));
  for (const scope of subgroups ? (['workgroup', 'subgroup'] as const) : (['workgroup'] as const)) {
    const call = findNonUniformCall(module, scope);
    if (!call) continue;
    const message = `'${builtinCalled(module, call)}' must only be called from uniform control flow: every invocation of the ${scope} has to reach it, so no 'if', loop or 'return' before it may depend on the invocation`;
    throw errorAt(module.source, call.start, message);
  }
}

/** Stands in for a GPU's compiler where there is none. It gives the first fault that it finds. */
export function validateWithoutGpu(source: Source): Diagnostic[] {
  if (valid.has(source.text)) return [];
  try {
    const module = parseModule(source);
    checkDeclarations(module);
    for (const declaration of module.declarations) checkStatements(module, declaration);
    checkTypes(module);
    for (const declaration of module.declarations) checkConstants(module, declaration);
    checkAliasing(module);
    checkUniformity(module);
  } catch (error) {
    if (error instanceof KernelError) return error.diagnostics;
    if (error instanceof RangeError) return errorAt(source, 0, 'this text is nested too deeply').diagnostics;
    throw error;
  }
  valid.set(source.text, true);
  return [];
}

/** The faults of a valid text that show once its overrides have values, such as a division by one that is 0. */
export function validateOverrides(source: Source, entry: string, overrides: Overrides): Diagnostic[] {
  const module = parseModule(source);
  const hasOverrides = module.declarations.some(({ kind }) => kind === 'override');
  return hasOverrides ? validateWithoutGpu(excerptOf(module, entry, overrides).source) : [];
}
