import { unsupported } from './syntax/tokens';
import { constantOf } from './tree/build';
import {
  type Expression,
  type Program,
  type Variable,
  expressionsOf,
  flattened,
  operandsOf,
  variablesIn,
} from './tree/tree';
import { type PointerType, sizeOf } from './tree/types';

/** The byte of a variable at which an object starts, or at which a pointer points, if that is a constant. */
function byteOf(expression: Expression, variable: Variable): number {
  switch (expression.kind) {
    case 'variable':
      return expression.variable === variable ? 0 : NaN;
    case 'member':
      return byteOf(expression.object, variable) + expression.field.offset;
    case 'offset':
      return (
        byteOf(expression.pointer, variable) +
        Number(constantOf(expression.index)) * sizeOf((expression.type as PointerType).to)
      );
    case 'dereference':
    case 'address':
    case 'convert':
      return byteOf(operandsOf(expression)[0], variable);
    default:
      return NaN;
  }
}

/** What a global variable's initialiser stores, by byte, where no host code runs. The rest is 0. */
export function initialValues({ initialisers }: Program, variable: Variable): Map<number, number> {
  const values = new Map<number, number>();
  for (const statement of flattened(initialisers)) {
    const declares = statement.kind === 'declare' && statement.variable === variable;
    if (statement.kind === 'zero' || !(declares || expressionsOf(statement).flatMap(variablesIn).includes(variable)))
      continue;
    if (declares && !statement.value) continue;
    const byte = declares ? 0 : statement.kind === 'assign' ? byteOf(statement.target, variable) : NaN;
    const value = 'value' in statement && statement.value ? constantOf(statement.value) : undefined;
    if (Number.isNaN(byte) || value === undefined)
      unsupported(
        variable.place,
        `the initialiser of '${variable.name}' without a main`,
        'Write it as a list of numbers.',
      );
    values.set(byte, Number(value));
  }
  return values;
}
