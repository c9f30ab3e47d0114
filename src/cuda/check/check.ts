import { LIBRARY_FILE, type Token, fail } from '../syntax/tokens';
import { constant } from '../tree/build';
import { type Func, type Program, builtInName } from '../tree/tree';
import { VOID } from '../tree/types';
import { Context, type Grammar } from './context';
import { readDeclaration } from './declarations';
import { readTypeName } from './declarators';
import { readAssignment, readOperand } from './expressions';
import { readLambda } from './lambdas';
import { call, callLibrary } from './objects';
import { cast } from './operators';
import { readTaggedType } from './records';
import { overloadsOf } from './scope';
import { startsType } from './specifiers';

const SHARING = new Set(['cudaMallocManaged', 'cudaMallocHost', 'cudaHostRegister']);

const GRAMMAR: Grammar = {
  assignment: readAssignment,
  operand: readOperand,
  typeName: readTypeName,
  startsType,
  taggedType: readTaggedType,
  declaration: readDeclaration,
  lambda: readLambda,
};

/** The global initialisers, and then `exit(main(argc, argv))`. */
function makeStart(context: Context): Func | undefined {
  const [main] = overloadsOf(context.global.names.get('main'));
  if (main?.kind !== 'function') return undefined;
  const { place, type } = main;
  context.statementPlace = place;
  callLibrary(context, '__globals_ready', []);
  const args = type.parameters.map((parameter, index) =>
    cast(context, callLibrary(context, index ? '__argument_values' : '__argument_count', []), parameter),
  );
  const status = call(context, main, args);
  context.runCleanups(0);
  callLibrary(context, '__main_returned', [type.result.kind === 'void' ? constant(0) : status]);
  const body = context.startUp.statements;
  return {
    name: 'start',
    place,
    type: { kind: 'function', result: VOID, parameters: [] },
    space: 'host',
    parameters: [],
    body,
  };
}

/** Parses and checks a program. `tokens` are the library's, then the user's, then an `end`. */
export function check(tokens: Token[], libraryLength: number): Program {
  const context = new Context(tokens, GRAMMAR);
  while (context.peek().kind !== 'end') {
    if (context.at >= libraryLength) context.scope = context.global;
    readDeclaration(context);
  }
  const start = makeStart(context);
  // The map grows while it is walked.
  for (const [func, use] of context.used) {
    context.with({ origin: use }, () => func.define?.());
    if (!func.body && func.place.file !== LIBRARY_FILE)
      fail(use, `'${func.name}' is declared, and never defined. Lockstep runs programs of one .cu file.`);
  }
  const { kernels, globals, used } = context;
  const sharesMemory =
    globals.some(({ storage }) => storage === 'managed') ||
    [...used.keys()].some((func) => SHARING.has(builtInName(func)));
  return { start, kernels, pointedTo: [...context.pointedTo], globals, sharesMemory };
}
