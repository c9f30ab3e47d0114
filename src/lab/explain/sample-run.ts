import { ModelMachine, type ModelOptions, WORK_PER_SECOND } from '../../agpu/model-machine';
import type { Profile } from '../../agpu/report';
import type { Watcher } from '../../agpu/watcher';
import type { GpuProfile } from '../../explain/gpu-profile';
import { occupancyOf } from '../../explain/occupancy';
import type { SampledPass } from '../../explain/pass';
import { type Bindings, type Buffer, type Kernel, isTexture } from '../../gpu/machine';
import type { Control } from '../host/control';
import { type Journal, type KeptDispatch, type Stretch, isSnapshot, joined, snapshotsOf } from './journal';
import { DispatchSampler } from './sampler';
import { ScaledCounts } from './scaled-counts';
import { HELD_BYTES, type Snapshot } from './snapshots';

/** For one dispatch, and for all of a run's. */
const BUDGETS = { dispatch: 0.1 * WORK_PER_SECOND, run: 0.2 * WORK_PER_SECOND };
/** Each kind of dispatch gets one sample, and more while there are fewer than this in all. */
const MAX_SAMPLES = 16;

export interface RunSample {
  passes: SampledPass[];
  counts?: Profile;
  /** The entry points of which a workgroup ran for longer than the model could follow. */
  incomplete: Set<string>;
}

function fewer(stretches: Stretch[], most: number): Stretch[] {
  const count = Math.min(most, stretches.length);
  const at = (k: number): number => Math.round((k * stretches.length) / count);
  return Array.from({ length: count }, (_, k) => joined(stretches.slice(at(k), at(k + 1))));
}

/** A model that runs a journal's kept dispatches again, each on the data that it found. */
class Replay {
  readonly machine: ModelMachine;
  /** Hears the dispatch that is running. */
  sampler!: DispatchSampler;
  private readonly kernels = new Map<Kernel, Kernel>();
  private readonly buffers = new Map<string, Buffer>();
  /** The snapshot that a buffer is known to hold. */
  private readonly holding = new Map<Buffer, Snapshot>();

  constructor(
    private readonly contents: Map<Snapshot, Uint8Array>,
    options: ModelOptions,
  ) {
    const watcher: Watcher = {
      heldBytes: HELD_BYTES,
      beforeDispatch: (dispatch) => this.sampler.beforeDispatch(dispatch),
      beforeWorkgroup: () => this.sampler.beforeWorkgroup(),
      beforeAccess: (operation, memory, addresses) => this.sampler.beforeAccess(operation, memory, addresses),
      beforeOwnAccess: (operation, indices) => this.sampler.beforeOwnAccess(operation, indices),
      afterDispatch: (blocks) => this.sampler.afterDispatch(blocks),
      afterWorkgroup: (run) => this.sampler.afterWorkgroup(run),
    };
    this.machine = new ModelMachine({ ...options, watcher });
    this.machine.startClock();
  }

  gridOf({ grid }: KeptDispatch): [number, number, number] {
    const sides = isSnapshot(grid) ? new Uint32Array(this.contents.get(grid)!.buffer, 0, 3) : [grid].flat();
    const [x = 1, y = 1, z = 1] = sides;
    return [x, y, z];
  }

  /** Its label is the id of the allocation that it stands for. */
  private bufferFor(snapshot: Snapshot): Buffer {
    const { machine, buffers, holding } = this;
    const { of } = snapshot;
    const key = `${of.id} ${of.offset} ${of.bytes}`;
    if (!buffers.has(key))
      buffers.set(
        key,
        isTexture(of) ? machine.allocateTexture(`${of.id}`, of) : machine.allocate(`${of.id}`, of.bytes),
      );
    const buffer = buffers.get(key)!;
    if (snapshot.copy && holding.get(buffer) !== snapshot) machine.write(buffer, this.contents.get(snapshot)!);
    holding.set(buffer, snapshot);
    return buffer;
  }

  async run(kept: KeptDispatch, sampler: DispatchSampler): Promise<void> {
    const { machine, kernels } = this;
    if (!kernels.has(kept.kernel)) kernels.set(kept.kernel, await machine.compile(...kept.compiledFrom));
    const bindings: Bindings = { ...kept.values };
    for (const [name, snapshot] of Object.entries(kept.buffers)) bindings[name] = this.bufferFor(snapshot);
    this.sampler = sampler;
    machine.dispatch(kernels.get(kept.kernel)!, bindings, this.gridOf(kept));
    await machine.finish();
    for (const { name, access } of [...kept.kernel.bindings, ...kept.kernel.textures])
      if (access.includes('write')) this.holding.delete(bindings[name] as Buffer);
  }
}

/** Runs some workgroups of a run's dispatches on the model, in warps as wide as the GPU's unless `options` say otherwise. */
export async function sampleRun(
  journal: Journal,
  gpu: GpuProfile,
  control: Control,
  options: ModelOptions,
): Promise<RunSample> {
  const kinds = journal.kinds();
  const stretches = kinds.flatMap((kind) => fewer(kind, Math.max(1, Math.floor(MAX_SAMPLES / kinds.length))));
  const contents = await Promise.all(
    Array.from(snapshotsOf(stretches), async (each) => [each, await journal.snapshots.read(each)] as const),
  );
  const { limits, subgroups } = journal.machine.info;
  const yieldToEventLoop = (): Promise<void> => control.yieldToEventLoop();
  const replay = new Replay(new Map(contents), {
    b: gpu.warp,
    ...options,
    limits,
    subgroups: !!subgroups,
    yieldToEventLoop,
  });
  const { machine } = replay;
  const budget = Math.min(BUDGETS.dispatch, BUDGETS.run / stretches.length);
  const counts = new ScaledCounts();
  const found: RunSample = { passes: [], incomplete: new Set() };
  try {
    for (const { kept, dispatches, workgroups: inAll } of stretches) {
      const { entry, place, lanes, workgroupBytes } = kept.kernel;
      const own = replay.gridOf(kept).reduce((a, b) => a * b);
      if (!own) continue;
      const occupancy = occupancyOf({ workgroups: own, lanes, workgroupBytes }, gpu);
      const sample = async (onlyFirst: boolean): Promise<DispatchSampler> => {
        counts.skip(machine.report().profile);
        const sampler = new DispatchSampler({
          gpu,
          occupancy,
          budget,
          onlyFirst,
          workDone: () => machine.work,
          idOf: ({ label }) => Number(label),
        });
        await replay.run(kept, sampler);
        await control.yieldToEventLoop();
        // The first workgroups find their own data, which is held.
        return sampler.isSpoilt && !onlyFirst ? sample(true) : sampler;
      };
      const sampler = await sample(false);
      if (!sampler.result) continue;
      const workgroups = inAll / dispatches || own;
      found.passes.push({ entry, place, workgroupBytes, dispatches, workgroups, sample: sampler.result });
      counts.add(machine.report().profile, sampler.sampled, dispatches, workgroups);
      if (sampler.isIncomplete) found.incomplete.add(entry);
    }
    return { ...found, counts: counts.profile };
  } finally {
    machine.dispose();
  }
}
