import { generatorTab } from '../common/kernels';
import type { ExtraTab } from '../workload';
import generate from './numbers/generate.wgsl?raw';
import i64 from './numbers/i64.wgsl?raw';
import inOrder from './numbers/in-order.wgsl?raw';
import matrixItems from './numbers/matrix-items.wgsl?raw';
import native from './numbers/native.wgsl?raw';
import singleItems from './numbers/single-items.wgsl?raw';
import type { ReductionOperator } from './params';
import type { Problem } from './problem';
import type { ReductionVariant } from './variants';

const RANGES = {
  i32: ['-2147483648', '2147483647'],
  u32: ['0', '4294967295'],
  f32: ['-0x1.fffffep+127', '0x1.fffffep+127'],
};

/** The parts of each operator's `Value` that a subgroup can exchange. */
const PARTS: Partial<Record<ReductionOperator, string[]>> = {
  argmax: ['.number', '.index'],
  'max-segment-sum': ['.best', '.prefix', '.suffix', '.total'],
  'matrix-product': ['[0]', '[1]', '[2]', '[3]'],
};

function exchange(operator: ReductionOperator): string {
  const moves = (PARTS[operator] ?? ['']).map(
    (part) => `  theirs${part} = subgroupShuffleXor(mine${part}, distance);\n`,
  );
  return `
// The value of the subgroup's member whose number differs by the bits of distance.
fn exchange(mine: Value, distance: u32) -> Value {
  var theirs: Value;
${moves.join('')}  return theirs;
}
`;
}

function numbers({ type, operator }: Problem): string {
  const arithmetic =
    type === 'i64'
      ? i64
      : `alias Number = ${type};\nconst LOWEST = Number(${RANGES[type][0]});\nconst HIGHEST = Number(${RANGES[type][1]});\n${native}`;
  return `${arithmetic}\n${operator === 'matrix-product' ? matrixItems : singleItems}`;
}

export function tabs(problem: Problem, { exchanges }: ReductionVariant): ExtraTab[] {
  const { operator, data } = problem;
  return [
    { file: `${operator}.wgsl` },
    { file: 'finish.wgsl' },
    { file: 'numbers.wgsl', generated: numbers(problem) + (exchanges ? exchange(operator) : '') },
    ...(operator === 'custom' ? [{ file: 'in-order.wgsl', generated: inOrder }] : []),
    ...('seed' in data ? [generatorTab(generate)] : []),
  ];
}
