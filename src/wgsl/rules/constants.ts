import {
  type AbstractElem,
  type BinaryExpression,
  type ConstValue,
  type ExpressionElem,
  type FunctionCallExpression,
  concretize,
  elemScalar,
  evalConstExpr,
  isAbstract,
  typeOfExpr,
} from 'wesl/core';
import { builtinCalled } from '../analysis/flow';
import { type Module, declarationUsedBy, numberOf } from '../module';
import { childrenOf, someNode } from '../syntax/tree';
import { MAX_HALF } from '../values/half';
import { FLOAT_FUNCTIONS } from '../values/scalar-functions';
import { demand } from './demand';

// What WGSL asks of the constant arguments of built-in functions and shifts.

const GEOMETRY = /^(length|distance|normalize|cross|dot|reflect|refract|determinant)$/;
const MAX_EXPONENTS: Record<string, number> = { f16: 16, f32: 128, 'abstract-float': 1024, 'abstract-int': 1024 };
const QUAD_LANES = 4;
const MAX_SUBGROUP_LANES = 128;

function scalarsOf(value: ConstValue | null | undefined): (number | bigint)[] {
  if (value?.kind === 'composite') return value.elements.flatMap(scalarsOf);
  return value && typeof value.value !== 'boolean' ? [value.value] : [];
}

/** The components of a constant, and none of anything else. */
function componentsOf({ types }: Module, node: ExpressionElem | undefined): (number | bigint)[] {
  return scalarsOf(node && evalConstExpr(node, types));
}

function isConstant(module: Module, node: ExpressionElem): boolean {
  return !someNode(node, (part) => /^(g?var|let|param|override|fn)$/.test(declarationUsedBy(module, part)?.kind ?? ''));
}

function checkCall(module: Module, node: FunctionCallExpression, name: string): void {
  const { types } = module;
  const need = (holds: boolean, message: string): void => demand(module, holds, node, message);
  const argument = (index: number): (number | bigint)[] => componentsOf(module, node.arguments.at(index));
  if (name === 'clamp') {
    const high = argument(2);
    need(!argument(1).some((low, k) => low > high[k]), "the low end of 'clamp' is above its high end");
  }
  if (name === 'smoothstep') {
    const high = argument(1);
    need(!argument(0).some((low, k) => Number(low) === Number(high[k])), "the two edges of 'smoothstep' are equal");
  }
  if (name === 'extractBits' || name === 'insertBits')
    need(!(Number(argument(-2)[0]) + Number(argument(-1)[0]) > 32), `the bits of '${name}' pass the end of the word`);
  if (name === 'ldexp' && node.arguments.length) {
    const limit = MAX_EXPONENTS[elemScalar(typeOfExpr(node.arguments[0], types))?.scalar ?? ''];
    need(!argument(1).some((exponent) => exponent > limit), `the exponent of 'ldexp' must be at most ${limit}`);
  }
  if (name === 'pack2x16float')
    need(!argument(0).some((x) => Math.abs(Number(x)) > MAX_HALF), "this does not fit 'f16'");
  if (/^(subgroupShuffle|(subgroup|quad)Broadcast$)/.test(name)) {
    const isKnown = !name.endsWith('Broadcast') || node.arguments.slice(1).every((lane) => isConstant(module, lane));
    need(isKnown, `the lane of '${name}' must be a constant: use subgroupShuffle`);
    const lanes = name === 'quadBroadcast' ? QUAD_LANES : MAX_SUBGROUP_LANES;
    need(
      argument(1).every((lane) => lane >= 0 && lane < lanes),
      `the lane of '${name}' must be from 0 to ${lanes - 1}`,
    );
  }
  if (!Object.hasOwn(FLOAT_FUNCTIONS, name) && !GEOMETRY.test(name)) return;
  if (!node.arguments.every((each) => evalConstExpr(each, types)) || typeOfExpr(node, types).kind === 'unknown') return;
  const negativeBase = name === 'pow' && argument(0).some((base) => base < 0);
  need(!negativeBase && evalConstExpr(node, types) !== null, `this constant '${name}' has no finite value`);
}

/** A constant may lose no bit, nor change its sign, by a shift to the left. */
function checkShift(module: Module, node: BinaryExpression): void {
  const type = typeOfExpr(node.left, module.types);
  if (isAbstract(type)) return;
  const [values, amounts] = [node.left, node.right].map((operand) => componentsOf(module, operand).map(Number));
  const limit = elemScalar(concretize(type))?.scalar === 'i32' ? 2 ** 31 : 2 ** 32;
  const overflows = values.map((value, k) => value * 2 ** amounts[k]).some((x) => x >= limit || x < -limit);
  demand(module, !overflows, node, "this constant '<<' overflows");
}

export function checkConstants(module: Module, node: AbstractElem): void {
  if (node.kind === 'binary-expression') {
    const { value } = node.operator;
    // What a constant `&&` or `||` skips is never evaluated.
    if ((value === '&&' || value === '||') && numberOf(module, node.left) === Number(value === '||'))
      return checkConstants(module, node.left);
    if (value === '<<') checkShift(module, node);
  }
  for (const child of childrenOf(node)) checkConstants(module, child);
  if (node.kind === 'call-expression') checkCall(module, node, builtinCalled(module, node));
}
