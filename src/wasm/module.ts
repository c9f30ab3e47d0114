import { type Code, type FunctionBody, type Linked, VALUE_TYPES, list, text, unsigned } from './encoding';

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { custom: 0, types: 1, imports: 2, functions: 3, exports: 7, code: 10 };
const KINDS = { function: 0, memory: 2, global: 3 };
const FUNCTION_NAMES = 1;

function flatten(code: Code, meet: (linked: Linked) => Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else if (!Array.isArray(code)) flatten(meet(code as Linked), meet, bytes);
  else for (let k = 0; k < code.length; k++) flatten(code[k], meet, bytes);
  return bytes;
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
  const bodies = new Map<Linked, FunctionBody>();
  for (const linked of needed) {
    if (linked.kind !== 'function' || !linked.write || provided.has(linked)) continue;
    const body = linked.write();
    bodies.set(linked, body);
    flatten(body.code, (callee) => (needed.add(callee), []));
  }
  const imported = [...needed].filter((linked) => !bodies.has(linked));
  const functions = [...imported.filter(({ kind }) => kind === 'function'), ...bodies.keys()];
  const globals = imported.filter(({ kind }) => kind === 'global');
  const indices = new Map([functions, globals].flatMap((each) => each.map((linked, k) => [linked, unsigned(k)])));
  const bytesOf = (code: Code): number[] => flatten(code, (linked) => indices.get(linked)!);
  const sized = (code: Code): Code => list(bytesOf(code));

  // Each function has a type of its own, at its own index.
  const imports = imported.map((linked) => [
    text(linked.name),
    KINDS[linked.kind],
    linked.kind === 'global' ? typeOf(linked) : linked,
  ]);
  const memory = [text('memory'), KINDS.memory, 0, 0];
  const code = [...bodies.values()].map(({ locals, code: instructions }) =>
    sized([list(locals.map((type) => [1, VALUE_TYPES[type]])), instructions]),
  );
  const names = list(functions.map((linked) => [linked, text(linked.name)]));
  return Uint8Array.from(
    bytesOf([
      HEADER,
      [SECTIONS.types, sized(list(functions.map(typeOf)))],
      [SECTIONS.imports, sized(list([memory, ...imports].map((each) => [text('env'), each])))],
      [SECTIONS.functions, sized(list([...bodies.keys()]))],
      [SECTIONS.exports, sized(list(exported.map((linked) => [text(linked.name), KINDS.function, linked])))],
      [SECTIONS.code, sized(list(code))],
      [SECTIONS.custom, sized([text('name'), FUNCTION_NAMES, sized(names)])],
    ]),
  );
}
