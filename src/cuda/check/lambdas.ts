import type { Place } from '../../wgsl/source';
import { type Token, unsupported } from '../syntax/tokens';
import {
  addField,
  AUTO,
  completeStruct,
  emptyStruct,
  type Field,
  pointerTo,
  type StructType,
  type Type,
  unqualified,
} from '../tree/types';
import { constant, constantOf, member } from '../tree/build';
import type { Expression, Func } from '../tree/tree';
import type { Body, Context } from './context';
import { type Parameter, readFunctionEnd, readParameters } from './declarators';
import { deduceAuto, isPattern } from './deduction';
import { readFunctionBody } from './functions';
import { initializeField, materialize } from './objects';
import { pointerToFunction } from './primaries';
import { openClass } from './records';
import type { Callable, FunctionTemplate } from './scope';
import { checkCount, keyOf } from './template-parameters';

/** For each name in the brackets, whether it is captured by reference. The default has the name ''. */
function readCaptures(context: Context): Map<string, boolean> {
  context.expect('[');
  return new Map(
    context.list(']', (): [string, boolean] => {
      const byReference = context.accept('&');
      const name = !context.accept('=') && context.peek().kind === 'name' ? context.next().text : '';
      if (context.sees('=')) unsupported(context.place, 'a capture with an initialiser');
      return [name, byReference];
    }),
  );
}

/** Lets a lambda that captures nothing be used as a pointer to a function. */
function convertsToPointer(context: Context, closure: StructType, lambda: Callable): void {
  const selfAt = Number(lambda.type.result.kind === 'struct');
  const { place, type } = lambda;
  const self = lambda.parameters[selfAt];
  const plain: Callable = {
    ...lambda,
    self: undefined,
    parameters: lambda.parameters.toSpliced(selfAt, 1),
    body: [{ kind: 'declare', variable: self, value: constant(0, self.type), place }, ...lambda.body!],
  };
  const conversion: Callable = {
    ...lambda,
    type: { kind: 'function', result: pointerTo(type), parameters: [] },
    parameters: [self],
    defaults: [],
    body: undefined,
    define: () => (conversion.body = [{ kind: 'return', value: pointerToFunction(context, plain), place }]),
  };
  context.classOf(closure)!.conversions.push(conversion);
}

/** A lambda is a struct with an `operator()`. It has a field for each outer variable that its body uses. */
class Closure {
  readonly type: StructType;
  /** What each field is initialised with. */
  readonly captured: Expression[] = [];
  private readonly fields = new Map<Expression, Field>();
  private readonly outer: Body;

  constructor(
    private readonly context: Context,
    private readonly captures: Map<string, boolean>,
  ) {
    this.type = { kind: 'struct', struct: emptyStruct(`lambda ${context.classes.size}`) };
    this.outer = context.body;
  }

  /** `owner` is the function that a variable is local to. `this` has none. */
  private fieldFor(object: Expression, name: string, owner?: Func): Field {
    const { context, captures, outer, fields } = this;
    if (!fields.has(object)) {
      const byReference = !owner || (captures.get(name) ?? captures.get(''));
      if (byReference === undefined || this.type.struct.complete)
        context.refuse(`The lambda does not capture '${name}'. Write [&] or [=].`);
      const type: Type = byReference ? { kind: 'reference', to: object.type } : unqualified(object.type);
      if (type.kind === 'array') unsupported(context.place, 'an array that is captured by value');
      this.captured.push(!owner || owner === outer.func ? object : outer.capture!(object, owner, name));
      fields.set(object, addField(this.type.struct, name, type));
    }
    return fields.get(object)!;
  }

  /** For a body that is read only when it is called: captures all that its tokens may stand for. */
  captureNamed(tokens: Token[]): void {
    const { context, captures, outer } = this;
    if (outer.self && (captures.has('') || captures.has('this'))) this.fieldFor(outer.self(), 'this');
    for (const { text } of tokens.filter((token) => captures.has('') || captures.has(token.text))) {
      const entity = context.find(text);
      if (entity?.kind === 'value' && entity.owner && constantOf(entity.value) === undefined)
        this.fieldFor(entity.value, text, entity.owner);
    }
  }

  operator(place: Place, parameters: Parameter[], result: Type): Callable {
    return {
      kind: 'function',
      name: 'lambda',
      place,
      type: { kind: 'function', result, parameters: parameters.map(({ type }) => unqualified(type)) },
      space: 'both',
      parameters: [],
      self: { ...this.type, const: true },
      defaults: parameters.map((parameter) => parameter.default),
    };
  }

  readBody(func: Callable, parameters: Parameter[]): void {
    const { outer } = this;
    readFunctionBody(this.context, func, { parameters }, (body) => {
      const self: Expression = { ...body.self!(), type: this.type };
      const uses = new Map<Field, Expression>();
      const memberFor = (field: Field): Expression =>
        uses.get(field) ?? uses.set(field, member(self, field)).get(field)!;
      body.capture = (object, owner, name) => memberFor(this.fieldFor(object, name, owner));
      body.self = outer.self && (() => memberFor(this.fieldFor(outer.self!(), 'this')));
    });
  }
}

/** With `auto` among its parameters, the `operator()` is a template. This passes the body. */
function genericOperator(
  context: Context,
  closure: Closure,
  { place, type: { result } }: Callable,
  declared: Parameter[],
): FunctionTemplate {
  const { at, scope } = context;
  context.skip();
  closure.captureNamed(context.tokens.slice(at, context.at));
  const instances = new Map<string, Callable>();
  return {
    kind: 'template',
    isMember: true,
    instantiate(_, args) {
      if (declared.some(({ type }, index) => isPattern(type) && !args[index])) return undefined;
      const parameters = declared.map((each, index) => ({
        ...each,
        type: deduceAuto(context, each.type, args[index]),
      }));
      const key = keyOf(parameters.map(({ type }) => type));
      if (instances.has(key)) return instances.get(key);
      checkCount(instances, 'lambda', place);
      const func = closure.operator(place, parameters, result);
      func.define = () => {
        func.define = undefined;
        context.with({ at, scope }, () => closure.readBody(func, parameters));
      };
      instances.set(key, func);
      return func;
    },
  };
}

export function readLambda(context: Context): Expression {
  const { place } = context;
  const closure = new Closure(context, readCaptures(context));
  while (context.accept('__device__') || context.accept('__host__'));
  const { parameters } = context.sees('(') ? readParameters(context) : { parameters: [] };
  const func = closure.operator(place, parameters, readFunctionEnd(context, AUTO));
  const { members } = openClass(context, closure.type);
  if (parameters.some(({ type }) => isPattern(type)))
    members.addOverload('operator()', genericOperator(context, closure, func, parameters));
  else {
    members.addOverload('operator()', func);
    closure.readBody(func, parameters);
    if (!closure.captured.length) convertsToPointer(context, closure.type, func);
  }
  return materialize(context, completeStruct(closure.type.struct), (object) =>
    closure.captured.forEach((source, index) => initializeField(context, object, index, [source])),
  );
}
