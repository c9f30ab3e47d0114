import type { LaunchShape, TranslatedKernel } from '../../../cuda/device/launch-shape';
import { compileKernel, dispatchGrid, remarkOn, shapeOn } from '../../../cuda/runtime/dispatch';
import { Findings } from '../../../cuda/runtime/findings';
import { gridFault } from '../../../cuda/runtime/limits';
import { Mailbox } from '../../../cuda/runtime/mailbox';
import { fromBytes } from '../../../cuda/runtime/process';
import { type Type, sizeOf } from '../../../cuda/tree/types';
import type { Bindings, Buffer, Kernel, Machine, Triple } from '../../../gpu/machine';
import { Refusal } from '../../../input/refusal';
import type { HostValue } from '../../../wgsl/layout';
import type { Dispatcher, Heard } from '../dispatcher';
import { own } from '../names';
import type { Dispatch } from '../params';
import type { Launchable } from './signature';

function pointersOf({ args }: Launchable): string[] {
  return args.filter(({ type }) => type.kind === 'pointer').map(({ binding }) => binding.name);
}

/** Two pointers may be given one buffer, and the translation depends on which are. */
function allocationsOf(targets: unknown[]): number[] {
  const distinct = [...new Set(targets)];
  return targets.map((target) => distinct.indexOf(target));
}

function argumentValue(type: Type, value: number): HostValue {
  if (type.kind === 'pointer') return 0;
  return type.kind === 'integer' && sizeOf(type) === 8 ? [value >>> 0, Math.floor(value / 2 ** 32) >>> 0] : value;
}

/** A tab's CUDA kernels, compiled for the passes that launch them. */
export class Launches implements Dispatcher {
  readonly marker: Buffer;
  private readonly mailbox: Mailbox;
  private readonly compiled = new Map<string, { translated: TranslatedKernel; kernel: Kernel }>();

  private constructor(
    private readonly machine: Machine,
    private readonly kernels: ReadonlyMap<string, Launchable>,
  ) {
    this.marker = machine.allocate('marker', 4);
    this.mailbox = new Mailbox(machine);
  }

  static async compile(
    machine: Machine,
    kernels: ReadonlyMap<string, Launchable>,
    passes: Dispatch[],
  ): Promise<Launches> {
    const launches = new Launches(machine, kernels);
    for (const { entry, bind, indirect } of passes) {
      if (indirect !== undefined)
        throw new Refusal(`CUDA cannot take the blocks of '${entry}' from a buffer. Give their number.`);
      const launchable = kernels.get(entry)!;
      const allocations = allocationsOf(pointersOf(launchable).map((name) => own(bind, name) ?? name));
      const key = `${entry} ${allocations}`;
      if (launches.compiled.has(key)) continue;
      const pointers: LaunchShape['pointers'] = allocations.map((allocation) => ({ allocation, shifted: false }));
      const translated = launchable.translate({ pointers, ...shapeOn(machine.info) });
      launches.compiled.set(key, { translated, kernel: await compileKernel(machine, translated, entry) });
    }
    return launches;
  }

  dispatch(entry: string, given: Bindings, grid: Triple): void {
    if (grid.includes(0)) return;
    const launchable = this.kernels.get(entry)!;
    const { args, globals, block, func } = launchable;
    const fault = gridFault(grid, block);
    if (fault) throw new Refusal(`CUDA cannot launch '${entry}': ${fault}.`);
    const buffers = pointersOf(launchable).map((name) => given[name] as Buffer);
    const allocations = allocationsOf(buffers.map(({ id }) => id));
    const { translated, kernel } = this.compiled.get(`${entry} ${allocations}`)!;
    const bindings = translated.buffers.map(({ name, of }) => [
      name,
      typeof of === 'number' ? buffers[allocations.indexOf(of)] : given[globals.get(of)!.name],
    ]);
    const values = args.map(({ type, binding }) => argumentValue(type, given[binding.name] as number));
    const launched = { kernel: translated, place: func.place, grid, block };
    dispatchGrid(this.machine, kernel, launched, { bindings: Object.fromEntries(bindings), values }, this.mailbox);
  }

  listen(): () => Promise<Heard> {
    this.mailbox.empty();
    return async () => {
      const findings = new Findings();
      const lines: string[] = [];
      for (const { translated } of this.compiled.values()) remarkOn(translated, findings);
      await this.mailbox.collect({ findings, print: (text) => lines.push(text) });
      const { hazards, warnings, notes, caveats } = findings;
      return { printed: fromBytes(lines.join('')), hazards, warnings, notes: [...notes], caveats: [...caveats] };
    };
  }
}
