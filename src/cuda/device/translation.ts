import type { Place } from '../../wgsl/source';
import { RESERVED_NAMES } from './reserved-names';
import type { Expression, Func, Statement, StatementOf, Variable } from '../tree/tree';
import { sizeOf } from '../tree/types';
import type { Word } from './code';
import { FIRST_FAULT, type LaunchShape, type Message, type Nowhere } from './launch-shape';
import type { ShortLoop } from './short-loops';
import type { BarrierSite, Touch } from './storage-barriers';

// A kernel is translated again and again until its facts stop growing: where each pointer may lead, how each array is
// used, and which values differ between threads. The text of the last pass agrees with all of them.

/** One array of words in WGSL. Every object that a pointer can lead to lies in one. */
export interface Region {
  /** What a pointer that may lead to several regions carries. 0 is the null pointer's. */
  id: number;
  name: string;
  space: 'storage' | 'workgroup' | 'local' | 'text' | Nowhere;
  place: Place;
  bytes: number;
  /** Of a buffer: an allocation of the launch, or a variable. Of any other region, its variable. */
  of?: number | Variable;
  /** The types that its words are used as. */
  words: Set<Word>;
  atomic?: boolean;
  /** Some access takes single words. Where none does, it is an array of vectors. */
  inWords?: boolean;
  /** It is a buffer with pointers in it, which are laid out as the host has them. */
  holdsPointers?: boolean;
  readAt?: Place;
  writes: Set<Place>;
  /** Where the pointers lead that are stored in it. */
  holds: Set<Region>;
  /** The WGSL function that a local variable is declared in, and those that touch it. */
  home?: Instance;
  users: Set<Instance>;
}

/** A C scalar as WGSL. A pointer's `code` is its offset within its region. */
export interface Value {
  code: string;
  /** WGSL cannot tell that it is the same for all threads of a block. */
  varying?: boolean;
  /** It reads memory, so it may be evaluated only by threads that get here. */
  reads?: boolean;
  targets?: Set<Region>;
  /** The id of the region that it leads to, where there are several. */
  tag?: string;
}

/** A scalar variable that lives in a WGSL variable of its own. */
export interface Slot {
  name: string;
  /** What it stands for in place of a WGSL variable: a pointer's offset that is known. */
  fixed?: string;
  targets: Set<Region>;
  varying?: boolean;
  /** It has been declared ahead of its declaration. */
  hoisted?: boolean;
  /** How many constructs were open at its declaration. */
  depth: number;
}

export function newSlot(): Slot {
  return { name: '', targets: new Set(), depth: 0 };
}

/** A function as it is called with pointers to particular regions. */
export class Instance {
  /** An expression has a slot where its value has to be kept across a barrier. */
  readonly slots = new Map<Variable | Expression, Slot>();
  readonly regions = new Map<Variable, Region>();
  /** The functions that are written out in place of their calls. */
  readonly inlined = new Map<Statement, Instance>();
  /** The loops that some threads leave before others. */
  readonly divergedLoops = new Set<Statement>();
  readonly result = newSlot();
  /** What it and the functions that it calls do to global memory, in the order of the text. */
  touches: Touch[] = [];
  name = '';

  constructor(readonly func: Func) {}
}

export interface Line {
  text: string;
  place: Place;
  /** It stands for nothing that the user wrote. */
  internal?: boolean;
}

/** What one pass over a kernel produces. */
export class Pass {
  readonly functions = new Map<Instance, Line[]>();
  readonly prints: Message[] = [];
  readonly faults: Message[] = [];
  readonly barriers: BarrierSite[] = [];
  readonly caveats = new Set<string>();
  readonly unset = new Set<Variable>();
  doubleAt?: Place;
  lockstepAt?: Place;
  fenceAt?: Place;
  narrowStoreAt?: Place;
  usesSubgroups = false;
  lines = 0;

  /** Gives the number that the kernel sends for a message. */
  message(message: Message): number {
    return message.kind === 'print' ? this.prints.push(message) - 1 : FIRST_FAULT + this.faults.push(message) - 1;
  }
}

/** The facts about one kernel in one shape of launch. */
export class Translation {
  changed = false;
  pass = new Pass();
  /** The kernel sends messages, which are put in order by the barriers before them. */
  prints = false;
  /** It casts a pointer to a wider type, at a place where that type may not start. */
  mayMisalign = false;
  /** The first atomic of 64 bits that needs a lock. All others then take it too. */
  lockAt?: Place;
  /** The indices of the barriers that order global memory too. */
  readonly storageBarriers = new Set<number>();
  /** Every pass must see the same variables in them. */
  readonly shortLoops = new Map<Statement, ShortLoop>();
  readonly groupedLoops = new Map<Statement, StatementOf<'loop'>[] | undefined>();
  readonly regions: Region[] = [];
  readonly instances = new Map<Func, Map<string, Instance>>();
  readonly moduleNames = new Set(RESERVED_NAMES);
  readonly nullRegion: Region;
  private readonly shared = new Map<unknown, Region>();

  constructor(
    readonly kernel: Func,
    readonly shape: LaunchShape,
  ) {
    this.nullRegion = this.newRegion('null', 'null', kernel.place);
  }

  learn<T extends object>(object: T, facts: Partial<T>): void {
    for (const key in facts) {
      if (object[key] || !facts[key]) continue;
      object[key] = facts[key];
      this.changed = true;
    }
  }

  include<T>(set: Set<T>, items: Iterable<T> = []): void {
    const { size } = set;
    for (const item of items) set.add(item);
    this.changed ||= set.size > size;
  }

  /** A WGSL name that is close to a C name, and is not `taken`. */
  freeName(wanted: string, taken: (name: string) => boolean = () => false): string {
    const base = wanted
      .replace(/\W+/g, '_')
      .replace(/^_+|_+$/g, '')
      .replace(/^(?=\d|$)/, 'v');
    // Messages leave this underscore off again.
    let name = RESERVED_NAMES.includes(base) ? `${base}_` : base;
    for (let count = 2; this.moduleNames.has(name) || taken(name); count++) name = `${base}_${count}`;
    return name;
  }

  moduleName(wanted: string): string {
    const name = this.freeName(wanted);
    this.include(this.moduleNames, [name]);
    return name;
  }

  newRegion(name: string, space: Region['space'], place: Place, of?: Region['of']): Region {
    const bytes = typeof of === 'object' ? sizeOf(of.type) : 0;
    const isArray = space === 'storage' || space === 'workgroup' || space === 'local';
    const sets = {
      words: new Set<Word>(),
      writes: new Set<Place>(),
      holds: new Set<Region>(),
      users: new Set<Instance>(),
    };
    const region = {
      id: (typeof of === 'number' && this.shape.allocationIds?.[of]) || this.regions.length,
      name: isArray ? this.moduleName(name) : name,
      space,
      place,
      bytes,
      of,
      ...sets,
    };
    this.regions.push(region);
    return region;
  }

  /** A region that all functions share, made the first time that its key is seen. */
  sharedRegion(key: unknown, make: () => Region): Region {
    if (!this.shared.has(key)) this.shared.set(key, make());
    return this.shared.get(key)!;
  }

  /** One of the launch's allocations. */
  allocationRegion(index: number, name: string): Region {
    return this.sharedRegion(index, () => this.newRegion(name, 'storage', this.kernel.place, index));
  }

  /** Where a pointer in device memory may lead. Any allocation that is not known is the host's. */
  get storedTargets(): Region[] {
    const known = this.shape.allocationIds?.map((_, index) => this.allocationRegion(index, 'pointed_at')) ?? [];
    return [
      this.nullRegion,
      ...known,
      this.sharedRegion('stored', () => this.newRegion('', 'host', this.kernel.place)),
    ];
  }

  instanceOf(func: Func, key: string): Instance {
    const known = this.instances.get(func) ?? new Map<string, Instance>();
    this.instances.set(func, known);
    if (!known.has(key)) known.set(key, new Instance(func));
    return known.get(key)!;
  }
}
