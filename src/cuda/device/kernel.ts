import { NO_BUDGET } from '../../wgsl/analysis/loops';
import { roundUp } from '../../wgsl/layout';
import type { Place, Source } from '../../wgsl/source';
import { LIBRARY_FILE, unsupported } from '../syntax/tokens';
import { type Func, type Variable, builtInName, inMemory } from '../tree/tree';
import { argumentBlock, isBool, scalarsOf, sizeOf } from '../tree/types';
import { declare, wordsOf } from './assignments';
import { wgslType } from './code';
import { CollectiveStatements, collectiveTest } from './collective-statements';
import { helpersFor } from './helpers';
import { type LaunchShape, type TranslatedKernel, WARP_SIZE, argumentsOf } from './launch-shape';
import { store, wordTypeOf } from './memory';
import { PAUSED, PlainStatements, type WriteFunction, neverEnds, returnedType } from './plain-statements';
import { orderingBarriers } from './storage-barriers';
import { Instance, type Line, Pass, type Region, Translation, type Value } from './translation';
import { Writer } from './writer';

/** CUDA's limit. */
const MAX_ARGUMENT_BYTES = 4096;

function threadIndex([x, y, z]: LaunchShape['block']): string {
  if (y * z === 1) return 'vec3u(thread_in_block, 0u, 0u)';
  if (z === 1) return `vec3u(thread_in_block % ${x}u, thread_in_block / ${x}u, 0u)`;
  return `vec3u(thread_in_block % ${x}u, thread_in_block / ${x}u % ${y}u, thread_in_block / ${x * y}u)`;
}

function arrayType(region: Region): string {
  const word = region.atomic ? `atomic<${wordTypeOf(region)}>` : wordTypeOf(region);
  return region.space === 'storage'
    ? `array<${region.inWords ? word : `vec4<${word}>`}>`
    : `array<${word}, ${wordsOf(region.bytes)}>`;
}

/** `lacksBudget` says whether the user has let the loop on a line run for as long as it takes. */
function sourceOf(lines: Line[], lacksBudget: (place: Place) => boolean): Source {
  const source: Source = { text: '', spans: [] };
  let depth = 0;
  for (const { text, place, internal } of lines) {
    if (text.startsWith('}')) depth--;
    const last = source.spans.at(-1);
    if (last?.place !== place || last.internal !== internal)
      source.spans.push({ start: source.text.length, place, internal });
    const remark = /^(for|while|loop) /.test(text) && lacksBudget(place) ? ` ${NO_BUDGET}` : '';
    source.text += `${text && '  '.repeat(depth)}${text}${remark}\n`;
    if (text.endsWith('{')) depth++;
  }
  return source;
}

/** Translates one kernel for one shape of launch. */
class KernelTranslator {
  private readonly translation: Translation;
  private readonly entry: Instance;
  private readonly isCollective;
  private readonly members: string[] = [];
  /** By parameter: the thread's own copy of a struct that is passed by value. */
  private readonly structCopies: Variable[] = [];
  private readonly writing = new Set<Func>();
  private readonly threads: number;

  constructor(
    private readonly kernel: Func,
    private readonly shape: LaunchShape,
  ) {
    this.translation = new Translation(kernel, shape);
    this.isCollective = collectiveTest(shape.nativeWarps);
    this.threads = shape.block[0] * shape.block[1] * shape.block[2];
    this.entry = new Instance(kernel);
    this.entry.name = this.translation.moduleName(builtInName(kernel));
    if (sizeOf(argumentBlock(kernel.type)) > MAX_ARGUMENT_BYTES)
      unsupported(kernel.place, 'a kernel whose arguments take more than 4 KiB');
  }

  private get usedRegions(): Region[] {
    return this.translation.regions.filter(({ users }) =>
      [...users].some((user) => this.translation.pass.functions.has(user)),
    );
  }

  private get meets(): boolean {
    return this.kernel.body!.some(this.isCollective);
  }

  private get lanes(): number {
    const { pass, lockAt } = this.translation;
    const cannotSplit =
      this.meets || pass.fenceAt || lockAt || this.translation.regions.some(({ space }) => space === 'workgroup');
    return cannotSplit ? this.threads : Math.min(this.threads, this.shape.maxLanes);
  }

  /** What a function starts with: CUDA's variables, and its arrays. */
  private prologue(writer: Writer, plain: PlainStatements): string[] {
    const { block } = this.shape;
    const values: Record<string, string> = {
      threadIdx: threadIndex(block),
      blockIdx: writer.owner === this.entry ? 'block_index' : 'block_in_grid',
      blockDim: `vec3u(${block.join(', ')})`,
      gridDim: 'launch.gridDim',
    };
    const own = this.translation.regions.filter((region) => this.belongsTo(region) === writer.owner);
    return [
      ...[...writer.builtIns].map((name) => `let ${name} = ${values[name]};`),
      ...own.map((region) => `var ${region.name}: ${arrayType(region)};`),
      ...(plain.usesPaused ? [`var ${PAUSED} = 0;`] : []),
    ];
  }

  private readonly writeFunction: WriteFunction = (func, args, caller) => {
    const { translation } = this;
    if (func.refusal) throw func.refusal;
    if (this.writing.has(func)) caller.refuse(`recursion in a kernel ('${func.name}')`, 'Use a loop.');
    const place = func.place.file === LIBRARY_FILE ? caller.place : func.place;
    const targets = args.map((arg) => [...(arg.targets ?? [])].map(({ id }) => id).sort());
    const instance = translation.instanceOf(func, `${place.line} ${targets.join(' ')}`);
    if (translation.pass.functions.has(instance)) return instance;
    // An instance for pointers whose targets are not known yet is replaced in the next pass, and needs no name.
    if (args.every((arg) => arg.targets?.size !== 0)) instance.name ||= translation.moduleName(builtInName(func));
    this.writing.add(func);
    const writer = new Writer(translation, instance, place);
    const plain = new PlainStatements(writer, this.writeFunction);
    plain.constructs.push({ label: func, form: 'function' });
    const parameters = func.parameters.map((variable, index) => {
      const slot = writer.slotOf(variable);
      writer.fill(slot, { ...args[index], varying: true });
      const isCopied = variable.assigned || inMemory(variable);
      const name = writer.nameSlot(slot, isCopied ? { ...variable, name: `${variable.name}_given` } : variable);
      if (isCopied) declare(writer, variable, writer.readSlot(slot, variable.type), 1);
      return `${name}: ${writer.typeOfSlot(slot, variable.type)}`;
    });
    plain.list(func.body!);
    const returned = returnedType(func);
    const type = returned && writer.typeOfSlot(instance.result, returned);
    if (type && !func.body!.some(neverEnds)) writer.line(`return ${type}();`);
    const heading = `fn ${instance.name || 'unreached'}(${parameters.join(', ')})${type ? ` -> ${type}` : ''} {`;
    this.finish(writer, place, [heading, ...this.prologue(writer, plain)]);
    this.writing.delete(func);
    return instance;
  };

  private finish(writer: Writer, place: Place, opening: string[], internal: string[] = []): void {
    const at = (text: string): Line => ({ text, place });
    this.translation.pass.functions.set(writer.owner, [
      ...internal.map((text) => ({ text, place, internal: true })),
      ...opening.map(at),
      ...writer.lines,
      at('}'),
      at(''),
    ]);
  }

  private pointerArgument(name: string, member: string, given: LaunchShape['pointers'][number]): Value {
    const { translation, kernel } = this;
    const region =
      given === 'null'
        ? translation.nullRegion
        : typeof given === 'string'
          ? translation.sharedRegion(name, () => translation.newRegion(name, given, kernel.place))
          : translation.allocationRegion(given.allocation, name);
    return { code: typeof given === 'object' && given.shifted ? `launch.${member}` : '0', targets: new Set([region]) };
  }

  private bindArguments(writer: Writer): void {
    const { kernel, members, shape, translation } = this;
    let [scalars, pointers] = [0, 0];
    const values = argumentsOf(kernel).map(({ name, type }, index): Value => {
      members[index] ??= translation.freeName(`${name}_in`, (each) => members.includes(each));
      if (type.kind === 'pointer') return this.pointerArgument(name, members[index], shape.pointers[pointers++]);
      return { code: `launch.${members[index]}${isBool(type) ? ' != 0u' : ''}` };
    });
    kernel.parameters.forEach((parameter, index) => {
      const type = kernel.type.parameters[index];
      if (type.kind !== 'struct') return declare(writer, parameter, values[scalars++], 1);
      const copy = (this.structCopies[index] ??= { ...parameter, type });
      const pointer = { code: '0', targets: new Set([writer.regionOf(copy)]) };
      for (const scalar of scalarsOf(type))
        store(writer, { pointer, unit: 4, bytes: scalar.offset }, scalar.type, values[scalars++]);
      return declare(writer, parameter, pointer, 1);
    });
  }

  private writeEntry(): void {
    const { kernel, entry, threads, lanes } = this;
    const writer = new Writer(this.translation, entry, kernel.place);
    const plain = new PlainStatements(writer, this.writeFunction);
    if (this.meets)
      new CollectiveStatements(plain, this.isCollective).body(kernel, undefined, () => this.bindArguments(writer));
    else {
      plain.constructs.push({ label: kernel, form: 'function' });
      this.bindArguments(writer);
      plain.list(kernel.body!);
    }
    const parts = Math.ceil(threads / lanes);
    const position =
      parts === 1
        ? ['let block_index = workgroup + launch.firstBlock;', 'thread_in_block = invocation;']
        : [
            `// A block of ${threads} threads is ${parts} workgroups here.`,
            `let block_index = workgroup / vec3u(${parts}, 1, 1) + launch.firstBlock;`,
            `thread_in_block = workgroup.x % ${parts}u * ${lanes}u + invocation;`,
            ...(threads % lanes ? [`if thread_in_block >= ${threads}u {`, 'return;', '}'] : []),
          ];
    this.finish(writer, kernel.place, this.prologue(writer, plain), [
      `@compute @workgroup_size(${lanes})`,
      `fn ${entry.name}(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) invocation: u32) {`,
      ...position,
      'block_in_grid = block_index;',
    ]);
  }

  private declarations(regions: Region[]): Line[] {
    const at = (text: string): Line => ({ text, place: this.kernel.place });
    const buffers = regions.filter(({ space }) => space === 'storage');
    const members = argumentsOf(this.kernel).map(
      ({ type }, index) => `${this.members[index]}: ${isBool(type) ? 'u32' : wgslType(type)},`,
    );
    return [
      ...(this.translation.pass.usesSubgroups
        ? ['enable subgroups;', 'diagnostic(off, subgroup_uniformity);', '']
        : []
      ).map(at),
      ...['struct Launch {', 'gridDim: vec3u,', 'number: u32,', 'firstBlock: vec3u,', ...members, '}', ''].map(at),
      at('@group(0) @binding(0) var<uniform> launch: Launch;'),
      ...regions.flatMap((region) => {
        const { space, name, place, writes } = region;
        const binding = `@group(0) @binding(${buffers.indexOf(region) + 1}) var<storage, ${writes.size ? 'read_write' : 'read'}>`;
        const opening = { storage: binding, workgroup: 'var<workgroup>', local: 'var<private>' }[space as string];
        return this.belongsTo(region) ? [] : [{ text: `${opening} ${name}: ${arrayType(region)};`, place }];
      }),
      at(''),
    ];
  }

  /** The function that alone uses an array of its own, and can therefore declare it. */
  private belongsTo(region: Region): Instance | undefined {
    const [user] = region.users;
    return region.space === 'local' && region.users.size === 1 && region.home === user ? user : undefined;
  }

  translate(lineAt: (place: Place) => string): TranslatedKernel {
    const { translation, kernel, threads } = this;
    do {
      translation.changed = false;
      translation.pass = new Pass();
      this.writeEntry();
      translation.include(translation.storageBarriers, orderingBarriers(translation.pass.barriers, this.entry.touches));
    } while (translation.changed);
    const { pass } = translation;
    const regions = this.usedRegions;
    const functions = [...pass.functions.values()].reverse().flat();
    const helpers = helpersFor(functions.map(({ text }) => text).join('\n'));
    const wholeWarps = roundUp(threads, WARP_SIZE);
    const helperLines = [...helpers.values()]
      .flatMap((text) => [...text.replace('THREADS_IN_WHOLE_WARPS', String(wholeWarps)).split('\n'), ''])
      .map((text): Line => ({ text: text.trim(), place: kernel.place, internal: true }));
    const shared = regions.filter(({ space }) => space === 'workgroup').map(({ bytes }) => bytes);
    if (helpers.has('block_sum')) shared.push(4, 4);
    if (helpers.has('warp_values')) shared.push(4 * wholeWarps);
    return {
      source: sourceOf([...this.declarations(regions), ...functions, ...helperLines], (place) =>
        lineAt(place).includes(NO_BUDGET),
      ),
      entry: this.entry.name,
      buffers: regions.flatMap(({ space, name, of, writes: [writtenAt], holdsPointers }) =>
        space === 'storage' ? [{ name, of: of!, writtenAt, holdsPointers }] : [],
      ),
      members: this.members,
      parts: Math.ceil(threads / this.lanes),
      lanes: this.lanes,
      workgroupBytes: shared.reduce((sum, bytes) => sum + roundUp(4 * wordsOf(bytes), 16), 0),
      prints: pass.prints,
      faults: pass.faults,
      strings: new Map(
        translation.regions.flatMap(({ id, of }) => (typeof of === 'object' && of.bytes ? [[id, of.bytes]] : [])),
      ),
      caveats: [...pass.caveats],
      unset: [...pass.unset],
      doubleAt: pass.doubleAt,
      lockstepAt: pass.lockstepAt,
      fenceAt: pass.fenceAt,
      narrowStoreAt: pass.narrowStoreAt,
      lockAt: translation.lockAt,
    };
  }
}

/** A kernel as a WGSL module of its own, with a map back to the `.cu` file. */
export function translateKernel(kernel: Func, shape: LaunchShape, lineAt: (place: Place) => string): TranslatedKernel {
  if (kernel.refusal) throw kernel.refusal;
  return new KernelTranslator(kernel, shape).translate(lineAt);
}
