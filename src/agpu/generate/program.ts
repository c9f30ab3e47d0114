import { fill, vectorAt } from '../../wasm/memory';
import { encodeModule } from '../../wasm/module';
import { func, local } from '../../wasm/statements';
import { i32x4 } from '../../wasm/vectors';
import type { KernelIr, MemoryOperation } from '../ir';
import { join, startWorkgroup } from '../runtime/control';
import { SHARED_ROUTINES } from '../runtime/module';
import { Area, BASE } from './area';
import { listPiece } from './control';
import { lifetimesOf } from './lifetimes';
import { type Meetings, findMeetings } from './meetings';
import { stagesOf } from './stages';
import { varyingRegisters } from './varying';

export interface ProgramOptions {
  /** Whether a watcher follows it. */
  watched: boolean;
  /** Whether each warp runs alone from one barrier to the next. */
  warpsApart: boolean;
}

/** A kernel as WebAssembly, which any machine can load. No text of the user's is in the module. */
export interface Program {
  kernel: KernelIr;
  area: Area;
  meetings: Map<MemoryOperation, Meetings>;
  module: WebAssembly.Module;
}

export type RunWorkgroup = (x: number, y: number, z: number, index: number) => void;

export function generateProgram(kernel: KernelIr, { watched, warpsApart }: ProgramOptions): Program {
  const partsWarps = warpsApart && kernel.lanes > kernel.b;
  const stages = kernel.blocks.map((block) => stagesOf(block, watched));
  const lifetimes = lifetimesOf(kernel, stages);
  const area = new Area(kernel, lifetimes, varyingRegisters(kernel, lifetimes, partsWarps));
  const body = listPiece({ area, stages, watched, partsWarps, depth: 1, labels: new Map() }, kernel.body);
  const runWorkgroup = func('runWorkgroup', ['i32', 'i32', 'i32', 'i32'], 'void', (x, y, z, index) => {
    for (const input of kernel.inputs) {
      const slot = vectorAt(BASE, area.slotOf(input.out));
      if (input.name === 'workgroup_id') slot.set(i32x4.splat([x, y, z][input.axis]));
      if (input.name === 'workgroup_index') slot.set(i32x4.splat(index));
    }
    const { start, bytes } = area.workgroupMemory;
    if (bytes) fill(BASE.add(start), 0, bytes);
    startWorkgroup();
    body.write(local(BASE.add(area.setsAt(0))));
    join();
  });
  const module = new WebAssembly.Module(encodeModule([runWorkgroup.linked], SHARED_ROUTINES));
  return { kernel, area, meetings: findMeetings(kernel), module };
}
