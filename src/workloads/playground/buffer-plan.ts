import { Refusal } from '../../input/refusal';
import type { Binding } from '../../wgsl/reflect';
import { type BufferShape, type BufferType, bufferShape, bufferType, fits, scalarAt } from './buffers';
import { type Values, listed, pixelValues, testCard } from './data/values';
import { type Names, evaluateCount } from './formula';
import type { BufferSpec } from './params';
import { type SourceData, cellsOf } from './source-data';

/** A buffer with its settings. */
export interface BufferPlan extends BufferShape {
  spec: BufferSpec;
  /** What a list, the input or the test card puts in it. */
  given?: Values;
}

function givenValues(
  name: string,
  spec: BufferSpec,
  type: BufferType,
  names: Names,
  data?: SourceData,
): Values | undefined {
  if (Array.isArray(spec.fill)) return listed(spec.fill);
  if (spec.fill === 'pattern') {
    const [rows, columns] = ['rows', 'columns'].map((side) =>
      evaluateCount(side, names, `the ${side} of the test card`),
    );
    return pixelValues(testCard(rows, columns), type.element);
  }
  if (spec.fill !== 'input') return undefined;
  if (!data) throw new Refusal(`'${name}' is filled from the input, and there is none. Choose a table or an image.`);
  return data.kind === 'image' ? pixelValues(listed(data.cells), type.element) : listed(cellsOf(data, spec.column));
}

function checkList(plan: BufferPlan): void {
  const list = plan.given?.list ?? [];
  for (let k = 0; k < Math.min(list.length, plan.scalars); k++) {
    const scalar = scalarAt(plan, k);
    if (!fits(list[k], scalar))
      throw new Refusal(`Value ${k + 1} for '${plan.name}' is ${list[k]}, which ${scalar} cannot hold.`);
  }
}

export function planBuffer(binding: Binding, spec: BufferSpec, names: Names, data?: SourceData): BufferPlan {
  const { name } = binding;
  const type = bufferType(binding);
  const given = givenValues(name, spec, type, names, data);
  const asked = spec.length ?? (given ? Math.max(1, (given.length - type.head.length) / type.element.length) : 'n');
  const length = type.fixedLength ?? evaluateCount(asked, names, `the length of '${name}'`);
  const plan = { ...bufferShape(binding, type, length), spec, given };
  checkList(plan);
  return plan;
}
