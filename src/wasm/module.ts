import { type Code, type Linked, VALUE_TYPES, list, text, unsigned } from './encoding';
import { Writer } from './writer';

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { custom: 0, types: 1, imports: 2, functions: 3, exports: 7, code: 10 };
const KINDS = { function: 0, memory: 2, global: 3 };
const FUNCTION_NAMES = 1;

function bytesOf(code: Code, indices: Map<Linked, number>): Uint8Array {
  const writer = new Writer();
  writer.write([code]);
  return writer.finish(indices);
}

function concatenate(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function typeOf(linked: Linked): Code {
  if (linked.kind === 'global') return [VALUE_TYPES[linked.type], 0];
  const types = [linked.params, linked.result ? [linked.result] : []];
  return [0x60, types.map((each) => list(each.map((type) => VALUE_TYPES[type])))];
}

/**
 * A module with these functions and all that they call. Its memory, its globals, the functions without a body and
 * those that are `provided` are imported from `env` by their names.
 */
export function encodeModule(exported: Linked[], provided: ReadonlySet<Linked> = new Set()): Uint8Array<ArrayBuffer> {
  const needed = new Set(exported);
  const [defined, imported]: Linked[][] = [[], []];
  const bodies = new Writer();
  for (const linked of needed) {
    if (linked.kind !== 'function' || !linked.write || provided.has(linked)) {
      imported.push(linked);
      continue;
    }
    const { locals, code } = linked.write();
    const known = bodies.links.length;
    defined.push(linked);
    bodies.writeSized([list(locals.map((type) => [1, VALUE_TYPES[type]])), code]);
    for (const link of bodies.links.slice(known)) needed.add(link.linked);
  }
  const functions = [...imported.filter(({ kind }) => kind === 'function'), ...defined];
  const globals = imported.filter(({ kind }) => kind === 'global');
  const indices = new Map([functions, globals].flatMap((each) => each.map((linked, index) => [linked, index])));

  // Each function has a type of its own, at its own index.
  const imports = imported.map((linked) => [
    text(linked.name),
    KINDS[linked.kind],
    linked.kind === 'global' ? typeOf(linked) : linked,
  ]);
  const memory = [text('memory'), KINDS.memory, 0, 0];
  const env = text('env');
  const section = (id: number, code: Code, rest: Uint8Array = new Uint8Array()): Uint8Array[] => {
    const start = bytesOf(code, indices);
    return [bytesOf([id, unsigned(start.length + rest.length)], indices), start, rest];
  };
  const names = bytesOf(list(functions.map((linked) => [linked, text(linked.name)])), indices);
  return concatenate([
    Uint8Array.from(HEADER),
    ...section(SECTIONS.types, list(functions.map(typeOf))),
    ...section(SECTIONS.imports, list([memory, ...imports].map((each) => [env, each]))),
    ...section(SECTIONS.functions, list(defined)),
    ...section(SECTIONS.exports, list(exported.map((linked) => [text(linked.name), KINDS.function, linked]))),
    ...section(SECTIONS.code, unsigned(defined.length), bodies.finish(indices)),
    ...section(SECTIONS.custom, [text('name'), FUNCTION_NAMES, unsigned(names.length)], names),
  ]);
}
