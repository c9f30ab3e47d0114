import { roundUp } from '../../wgsl/layout';
import {
  type BuiltinInput,
  type KernelIr,
  type MemoryOperation,
  type Region,
  type Register,
  isMemoryOperation,
  wordsOf,
  writesMemory,
} from '../ir';
import { Binding, LANE_BITS, SPACES, Site, Slot } from '../runtime/state';
import { clashes, numberOfRole } from './atomic-roles';
import type { Core } from './core';
import { writeEveryLane } from './lanes';
import { Memory } from './memory';

// Writes into a kernel's area what stays the same from one dispatch to the next.

type SiteView = ReturnType<typeof Site.view>;

/** The inputs that a workgroup or a dispatch decides have no value here. */
function fixedInput(name: BuiltinInput, axis: number, lane: number, kernel: KernelIr): number | undefined {
  const { workgroupSize, lanes, b } = kernel;
  const [width, height] = workgroupSize;
  switch (name) {
    case 'local_invocation_id':
      return Math.floor(lane / [1, width, width * height][axis]) % workgroupSize[axis];
    case 'local_invocation_index':
      return lane;
    case 'subgroup_invocation_id':
      return lane % b;
    case 'subgroup_id':
      return Math.floor(lane / b);
    case 'subgroup_size':
      return b;
    case 'num_subgroups':
      return Math.ceil(lanes / b);
    default:
      return undefined;
  }
}

function writeRegisters(core: Core): void {
  const { kernel, area, heap } = core;
  for (const register of kernel.registers) if (register.kind === 'constant') core.fill(register, register.bits);
  for (const input of kernel.inputs) {
    if ('region' in input) continue;
    const valueIn = (lane: number): number => fixedInput(input.name, input.axis, lane, kernel) ?? 0;
    const word = core.wordOf(input.out);
    if (!area.varies(input.out)) core.fill(input.out, valueIn(0));
    else for (let lane = 0; lane < kernel.lanes; lane++) heap.i32[word + lane] = valueIn(lane);
  }
}

/** Workgroup variables lie in the area. */
function writeBindings({ kernel, area, heap, base, bound, workgroupMemories }: Core): void {
  for (const region of kernel.regions) {
    const binding = Binding.view(heap, base + area.bindings.get(region)!);
    binding.space = SPACES[region.space];
    binding.isTexture = +!!region.texture;
    if (region.space !== 'workgroup') continue;
    const bytes = roundUp(region.layout.size, 4);
    const stretch = { address: base + area.workgroupVariables.get(region)!, bytes };
    const memory = new Memory(heap, region.name, stretch, bytes);
    workgroupMemories.push(memory);
    bound.set(region, { memory, start: 0, bytes });
  }
}

class SiteWriter {
  /** For each region, the fewest bytes that any access to it takes. Races are told apart so finely. */
  private readonly grains = new Map<Region, number>();
  private readonly arrays = new Map<Register[], number>();

  constructor(
    private readonly core: Core,
    private readonly tracksRaces: boolean,
  ) {
    for (const { region, parts } of core.program.meetings.keys())
      this.grains.set(
        region,
        parts.reduce((least, { bytes }) => Math.min(least, bytes), this.grains.get(region) ?? 4),
      );
  }

  private words(words: number[]): [start: number, end: number] {
    const { heap } = this.core;
    const { address } = heap.allocate(4 * words.length);
    heap.i32.set(words, address / 4);
    return [address, address + 4 * words.length];
  }

  private slots(registers: Register[]): number {
    const { heap, area, base } = this.core;
    const { address } = heap.allocate(registers.length * Slot.size);
    registers.forEach((register, index) => {
      const slot = Slot.view(heap, address + index * Slot.size);
      slot.at = base + area.slotOf(register);
      slot.mask = area.varies(register) ? -1 : 0;
    });
    return address;
  }

  private writeAccess(site: SiteView, access: MemoryOperation): void {
    const { core } = this;
    const { region, parts, vectorSize } = access;
    site.binding = core.base + core.area.bindings.get(region)!;
    [site.parts] = this.words(parts.flatMap(({ offset, bytes }) => [offset, 2 ** (8 * bytes) - 1]));
    const words = wordsOf(access);
    [site.words, site.wordsEnd] = this.words(words.map((word) => 4 * word));
    site.wordBits = words.at(-1)! < 32 ? words.reduce((bits, word) => bits | (1 << word), 0) : 0;
    site.denseBytes = parts.every(({ offset, bytes }, k) => offset === 4 * k && bytes === 4) ? 4 * parts.length : 0;
    if (!this.tracksRaces) return;
    const grain = this.grains.get(region)!;
    const [{ bytes: scalarBytes }] = parts;
    const touched = vectorSize ? [{ offset: 0, bytes: vectorSize * scalarBytes }] : parts;
    const grains = touched.flatMap(({ offset, bytes }) =>
      Array.from({ length: bytes / grain }, (_, k) => offset + k * grain),
    );
    [site.grains, site.grainsEnd] = this.words(grains);
    site.isFourWords = +(String(grains) === '0,4,8,12');
    // A vector starts at a multiple of 2 or 4 scalars.
    site.alignment = vectorSize ? -scalarBytes * (vectorSize === 2 ? 2 : 4) : -1;
    site.who = core.line(access.line).counted.id << LANE_BITS;
    const meetings = core.program.meetings.get(access)!;
    site.meetsReads = +meetings.has('load');
    site.meetsWrites = +(meetings.has('store') && (access.kind !== 'atomic' || access.isPlain));
    site.writes = +writesMemory(access);
    site.wantsWritten = +(access.kind === 'load' || (access.kind === 'atomic' && access.name !== 'store'));
    if (access.kind !== 'atomic') return;
    const clashing = [...region.atomicRoles].filter((other) => meetings.has(other) && clashes(access, other));
    site.role = numberOfRole(region, access.role);
    site.clashing = site.unseen = clashing.reduce((bits, other) => bits | (1 << numberOfRole(region, other)), 0);
  }

  write(id: number): void {
    const { core, arrays } = this;
    const node = core.nodes[id];
    const site = Site.view(core.heap, core.base + core.area.sites.get(node)!);
    site.id = id;
    if ('line' in node && (node.kind !== 'branch' || node.counted)) site.line = core.line(node.line).counts.address;
    if (node.kind === 'branch') site.inputs = this.slots([node.way]);
    if (node.kind === 'leave') site.inputs = this.slots([node.condition]);
    if (!('steps' in node) || node.kind === 'index') return;
    site.inputs = this.slots(node.inputs);
    site.outs = this.slots(node.outs);
    site.width = Math.max(node.inputs.length, node.outs.length);
    if ('offset' in node) [site.offset, site.base] = [this.slots([node.offset]), node.base];
    if ('array' in node && !arrays.has(node.array)) arrays.set(node.array, this.slots(node.array));
    if ('array' in node) site.array = arrays.get(node.array)!;
    if (isMemoryOperation(node)) this.writeAccess(site, node);
  }
}

export function load(core: Core, tracksRaces: boolean): void {
  const { kernel, area, heap, base, nodes } = core;
  writeRegisters(core);
  writeBindings(core);
  writeEveryLane(heap, base + area.setsAt(0), kernel.lanes, kernel.b);
  const writer = new SiteWriter(core, tracksRaces);
  for (const id of nodes.keys()) writer.write(id);
}
