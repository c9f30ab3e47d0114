import {
  type FunctionCallExpression,
  builtinFnType,
  concretize,
  stdFn,
  typeToString,
  u32Type,
  voidType,
} from 'wesl/core';
import { FRAGMENT_ONLY } from '../../wgsl/rules/statements';
import { calleeOf } from '../../wgsl/syntax/tree';
import type { Barrier } from '../ir';
import type { Builder } from './builder';
import { atomic, barrier, subgroup, uniformLoad } from './collective';
import { numeric } from './numeric';
import { type MemoryReference, type Pointer, boundLength } from './references';
import type { Scope } from './scope';
import { callTextureFunction } from './textures';
import { type Concrete, type Value, concrete } from './values';

function arrayLength(builder: Builder, array: MemoryReference): Concrete {
  if (array.type.kind !== 'array' || array.type.count) builder.invalid("'arrayLength' takes a runtime-sized array");
  return concrete(u32Type, [boundLength(builder, array)]);
}

export function callBuiltin(scope: Scope, node: FunctionCallExpression, args: (Value | Pointer)[]): Concrete {
  const builder: Builder = scope.builder;
  const name = calleeOf(node).originalName;
  if (FRAGMENT_ONLY.test(name)) builder.unsupported(`'${name}' is for fragment shaders`);
  const memory = /^(workgroup|storage|texture)Barrier$/.exec(name)?.[1];
  if (name.startsWith('texture') && !memory && stdFn(name)) return callTextureFunction(builder, name, args);
  const types = args.map(({ type }) => type);
  const result = concretize(builtinFnType(name, types));
  const mismatch = (): never =>
    builder.invalid(
      stdFn(name) ? `there is no '${name}(${types.map(typeToString).join(', ')})'` : `'${name}' is not declared`,
    );
  if (result.kind === 'unknown') mismatch();
  const values = args.filter((arg) => arg.kind !== 'pointer');

  if (name.startsWith('atomic') || name === 'arrayLength' || name === 'workgroupUniformLoad') {
    const [first] = args;
    if (first?.kind !== 'pointer' || !first.target.region || values.length !== args.length - 1) return mismatch();
    if (name.startsWith('atomic'))
      return concrete(
        result,
        atomic(builder, name, first.target, values, builder.options.validating ? 'peek' : scope.analysis.roleOf(node)),
      );
    if (values.length) mismatch();
    return name === 'arrayLength' ? arrayLength(builder, first.target) : uniformLoad(builder, first.target);
  }
  if (values.length !== args.length || (memory && args.length)) mismatch();
  if (memory) {
    barrier(builder, memory as Barrier['memory']);
    return concrete(voidType, []);
  }
  if (!name.startsWith('subgroup') && !name.startsWith('quad')) {
    return concrete(result, numeric(builder, name, values, result));
  }
  if (!scope.subgroups) builder.invalid(`'${name}' needs 'enable subgroups;' and a machine that has them`);
  return concrete(result, subgroup(builder, name, values, result));
}
