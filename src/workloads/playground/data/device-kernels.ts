import type { Bindings, Buffer, Kernel, Machine } from '../../../gpu/machine';
import { type Source, assemble } from '../../../wgsl/source';
import { upload } from '../../common/buffers';
import { fold } from '../../common/grid';
import { COMMON_KERNELS } from '../../common/kernels';
import { type BufferShape, isFloat } from '../buffers';
import generate from './generate.wgsl?raw';
import slots from './slots.wgsl?raw';
import survey from './survey.wgsl?raw';

/** The text of each entry point, and the scalars that one of its lanes takes. */
const KERNELS = {
  generate: { text: generate, items: 1 },
  survey: { text: survey, items: 16 },
  checksum: { text: survey, items: 16 },
};
export type DeviceKernel = keyof typeof KERNELS;

export function dataSource(entry: DeviceKernel): Source {
  return assemble({ 'data.wgsl': KERNELS[entry].text, 'slots.wgsl': slots, ...COMMON_KERNELS });
}

/** Runs the playground's own kernels, untimed. Each is compiled when it is first needed. */
export class DeviceKernels {
  private readonly compiled = new Map<DeviceKernel, Promise<Kernel>>();
  private readonly tables = new Map<BufferShape, Buffer>();

  constructor(private readonly machine: Machine) {}

  compile(entry: DeviceKernel): Promise<Kernel> {
    if (!this.compiled.has(entry)) this.compiled.set(entry, this.machine.compile(dataSource(entry), entry));
    return this.compiled.get(entry)!;
  }

  /** What slots.wgsl binds. */
  shapeOf(shape: BufferShape): Bindings {
    const { scalars, head, element, stride } = shape;
    if (!this.tables.has(shape)) {
      const table = Uint32Array.from(
        [...head, ...element],
        ({ offset, scalar }) => offset + (isFloat(scalar) ? 1 : scalar === 'i32' ? 2 : 0),
      );
      this.tables.set(shape, upload(this.machine, 'slots', table));
    }
    const sizes = { scalars, head: head.length, element: element.length, stride: stride / 4 };
    return { shape: sizes, slots: this.tables.get(shape)! };
  }

  async run(entry: DeviceKernel, bindings: Bindings, count: number): Promise<void> {
    const kernel = await this.compile(entry);
    const grid = fold(Math.ceil(count / (kernel.lanes * KERNELS[entry].items)));
    this.machine.untimed(() => this.machine.dispatch(kernel, bindings, grid));
  }
}
