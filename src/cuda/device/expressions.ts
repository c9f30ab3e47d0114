import { constantOf } from '../tree/build';
import { type Expression, type ExpressionOf, inMemory } from '../tree/tree';
import { INT, LONG, type PointerType, type Type, UNSIGNED, isBool, sizeOf } from '../tree/types';
import { checkAccess, checkCast } from './alignment';
import { convertCode, mathCode, operatorCode, unaryCode } from './arithmetic';
import { apply, infix, literal, plus, times, wgslType } from './code';
import { type Location, load, offsetIn, rescale, unitOf } from './memory';
import { type Value, newSlot } from './translation';
import { type Writer, tagOf } from './writer';

/** Operators whose low 32 bits depend only on the low 32 bits of their operands. */
const WRAPPING = new Set(['+', '-', '*', '&', '|', '^']);

function derived(code: string, ...from: Value[]): Value {
  return { code, varying: from.some(({ varying }) => varying), reads: from.some(({ reads }) => reads) };
}

function locate(writer: Writer, object: Expression): Location {
  if (object.kind === 'member') {
    const whole = locate(writer, object.object);
    return { ...whole, bytes: whole.bytes + object.field.offset };
  }
  if (object.kind === 'dereference')
    return { pointer: valueOf(writer, object.pointer), unit: unitOf(object.pointer.type), bytes: 0 };
  const { variable } = object as ExpressionOf<'variable'>;
  if (variable.storage === 'built-in')
    writer.refuse(`a pointer or a reference to ${variable.name}`, 'Copy it into a variable first.');
  return { pointer: { code: '0', targets: new Set([writer.regionOf(variable)]) }, unit: 4, bytes: 0 };
}

/** Where an object is that is read or written as a whole. */
export function locateWhole(writer: Writer, object: Expression): Location {
  const location = locate(writer, object);
  checkAccess(writer, location, object.type);
  return location;
}

/** An integer's low 32 bits as an `i32`. It spares indices the arithmetic of 64 bits. */
function lowWord(writer: Writer, expression: Expression): Value {
  const known = constantOf(expression);
  if (known !== undefined) return { code: literal(known, 'i32') };
  if (sizeOf(expression.type) === 8) {
    if (expression.kind === 'convert' && expression.operand.type.kind === 'integer')
      return lowWord(writer, expression.operand);
    if (expression.kind === 'unary') {
      const operand = lowWord(writer, expression.operand);
      return derived(unaryCode(INT, expression.operator, operand.code), operand);
    }
    if (expression.kind === 'binary' && WRAPPING.has(expression.operator) && expression.left.type.kind === 'integer') {
      const [left, right] = [lowWord(writer, expression.left), lowWord(writer, expression.right)];
      return derived(infix(left.code, expression.operator, right.code), left, right);
    }
  }
  const value = valueOf(writer, expression);
  return { ...value, code: convertCode(value.code, expression.type, INT) };
}

function converted(writer: Writer, operand: Expression, to: Type): Value {
  const from = operand.type;
  if (from.kind === 'integer' && sizeOf(from) === 8 && to.kind === 'integer' && sizeOf(to) < 8 && !isBool(to)) {
    const low = lowWord(writer, operand);
    return { ...low, code: convertCode(low.code, INT, to) };
  }
  const value = valueOf(writer, operand);
  if (from.kind === 'pointer' && to.kind === 'pointer') {
    checkCast(writer, value, from, to);
    return { ...value, code: rescale(value.code, unitOf(from), unitOf(to)) };
  }
  if (from.kind === 'pointer' && isBool(to)) return derived(infix(tagOf(value), '!=', '0'), value);
  if (from.kind === 'pointer' || to.kind === 'pointer')
    writer.refuse('a kernel that casts between pointers and numbers');
  return { ...value, code: convertCode(value.code, from, to) };
}

function pointerOperation(operator: string, type: PointerType, left: Value, right: Value): string {
  if (operator === '-') {
    const [difference, stride] = [infix(left.code, '-', right.code), sizeOf(type.to) / unitOf(type)];
    return convertCode(stride === 1 ? difference : infix(difference, '/', String(stride)), INT, LONG);
  }
  const offsets = infix(left.code, operator, right.code);
  if (operator !== '==' && operator !== '!=') return offsets;
  return infix(infix(tagOf(left), operator, tagOf(right)), operator === '==' ? '&&' : '||', offsets);
}

/** WGSL's `select` evaluates both sides, so a side that reads memory needs a branch. */
function choose(writer: Writer, condition: Value, yes: Expression, no: Expression, lazy?: string): Value {
  const [[yesLines, first], [noLines, second]] = [yes, no].map((side) => writer.collect(() => valueOf(writer, side)));
  const needsLines = yesLines.length > 0 || noLines.length > 0;
  if (lazy && !needsLines)
    return derived(infix(condition.code, lazy, (lazy === '&&' ? first : second).code), condition, first, second);
  const slot = newSlot();
  slot.targets = new Set([...(first.targets ?? []), ...(second.targets ?? [])]);
  const [yesCode, noCode] = [first, second].map((side) =>
    slot.targets.size > 1 ? apply('vec2i', tagOf(side), side.code) : side.code,
  );
  let code = apply('select', noCode, yesCode, condition.code);
  if (needsLines || first.reads || second.reads) {
    code = writer.newName('chosen');
    writer.line(`var ${code}: ${writer.typeOfSlot(slot, yes.type)};`);
    writer.block(`if ${condition.code}`, () =>
      writer.append([...yesLines, { text: `${code} = ${yesCode};`, place: writer.place }]),
    );
    writer.block('else', () => writer.append([...noLines, { text: `${code} = ${noCode};`, place: writer.place }]));
  }
  const pair = slot.targets.size > 1 ? writer.keep(code, 'chosen') : undefined;
  const value = derived(pair ? `${pair}.y` : code, condition, first, second);
  return yes.type.kind === 'pointer' ? { ...value, tag: pair && `${pair}.x`, targets: slot.targets } : value;
}

function binary(writer: Writer, { operator, left, right, type }: ExpressionOf<'binary'>): Value {
  const first = valueOf(writer, left);
  if (operator === '&&' || operator === '||') {
    const settled: Expression = { kind: 'constant', type, value: BigInt(operator === '||') };
    return operator === '&&'
      ? choose(writer, first, right, settled, operator)
      : choose(writer, first, settled, right, operator);
  }
  const isShift = operator === '<<' || operator === '>>';
  const amount = isShift ? constantOf(right) : undefined;
  // A GPU shifts everything out where the amount is too large, which WGSL does not allow of a constant.
  if (amount !== undefined && (amount < 0 || amount >= 8 * sizeOf(type))) writer.refuse(`a shift by ${amount} bits`);
  const second =
    amount !== undefined
      ? { code: `${amount}u` }
      : isShift
        ? converted(writer, right, UNSIGNED)
        : valueOf(writer, right);
  const code =
    left.type.kind === 'pointer'
      ? pointerOperation(operator, left.type, first, second)
      : operatorCode(left.type, operator, first.code, second.code);
  return derived(code, first, second);
}

function math(writer: Writer, { name, args, type }: ExpressionOf<'math'>): Value {
  const values = args.map((arg) => valueOf(writer, arg));
  // WGSL would work out a call on constants itself, and refuse one that overflows.
  const needsNames = wgslType(args[0].type) === 'vec2u' || args.every((arg) => constantOf(arg) !== undefined);
  const codes = values.map(({ code }) => (needsNames ? writer.keep(code, 'operand') : code));
  return derived(mathCode(name, codes, args[0].type, type) ?? writer.refuse(`'${name}' in a kernel`), ...values);
}

/** `threadIdx.x` and its like. */
export function builtIn(writer: Writer, name: string, axis: string): Value {
  writer.builtIns.add(name);
  return { code: `${name}.${axis}`, varying: name === 'threadIdx' };
}

export function valueOf(writer: Writer, expression: Expression): Value {
  const { type } = expression;
  const { translation } = writer;
  const known = constantOf(expression);
  if (known !== undefined && type.kind !== 'pointer') return { code: literal(known, wgslType(type)) };
  if (type.kind === 'float' && type.size === 8) translation.pass.doubleAt ??= writer.place;
  switch (expression.kind) {
    case 'constant':
      if (known) writer.refuse('a kernel that casts between pointers and numbers');
      return { code: '0', targets: new Set([translation.nullRegion]) };
    case 'function':
      return writer.refuse('a pointer to a function in a kernel');
    case 'address': {
      const location = locate(writer, expression.of);
      return { ...location.pointer, code: offsetIn(location, unitOf(type)) };
    }
    case 'offset': {
      const [pointer, index] = [valueOf(writer, expression.pointer), lowWord(writer, expression.index)];
      const stride = sizeOf((type as PointerType).to) / unitOf(type);
      return { ...pointer, ...derived(plus(pointer.code, times(index.code, stride)), pointer, index) };
    }
    case 'unary': {
      const operand = valueOf(writer, expression.operand);
      return derived(unaryCode(type, expression.operator, operand.code), operand);
    }
    case 'binary':
      return binary(writer, expression);
    case 'conditional':
      return choose(writer, valueOf(writer, expression.condition), expression.yes, expression.no);
    case 'convert':
      return converted(writer, expression.operand, type);
    case 'math':
      return math(writer, expression);
    default:
      if (expression.kind === 'variable' && !inMemory(expression.variable))
        return writer.readSlot(writer.slotOf(expression.variable), type);
      if (
        expression.kind === 'member' &&
        expression.object.kind === 'variable' &&
        expression.object.variable.storage === 'built-in'
      )
        return builtIn(writer, expression.object.variable.name, expression.field.name);
      return load(writer, locateWhole(writer, expression), type);
  }
}
