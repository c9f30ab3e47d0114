import { roundUp } from '../wgsl/layout';
import type { Overrides } from '../wgsl/module';
import type { Source } from '../wgsl/source';
import type { Device } from './device';
import { LoopWatch } from './loop-watch';
import {
  BINDING_ALIGNMENT,
  type Bindings,
  type Buffer,
  type Grid,
  type Kernel,
  type Machine,
  type MachineInfo,
  type Screen,
} from './machine';
import { type Pipeline, compilePipeline } from './pipelines';
import { Presenter } from './presenter';
import { Queue } from './queue';
import { allocationBytes, isBuffer, packUniform, resolveBindings, workgroupCounts } from './rules';
import { Tape } from './tape';

const CACHED_BIND_GROUPS = 4096;
const UPLOAD_BYTES = 2 ** 26;
/** Assumed of an indirect dispatch when its loops are given a budget. */
const INDIRECT_WORKGROUPS = 1024;

/** Text that nobody has seen finish. With it in a run, every loop gets a budget. */
export interface Untried {
  files: string[];
  /** Kernels that draw on these files compile at once, and are handed out only when this is fulfilled. */
  cleared?: Promise<void>;
}

/** The Machine of one run on a WebGPU device. */
export class GpuMachine implements Machine {
  readonly info: MachineInfo;
  /** Wall time spent on each of these so far. */
  readonly spent = { compileMs: 0, uploadMs: 0 };
  private readonly queue: Queue;
  private readonly buffers = new Map<number, GPUBuffer>();
  private readonly pipelines = new Map<Kernel, Pipeline & { bindGroups: Map<string, GPUBindGroup[]> }>();
  private readonly watch?: LoopWatch;
  private presenter?: Presenter;
  private nextId = 0;
  private compiling = 0;
  private timed = false;
  private tape = new Tape();

  constructor(
    private readonly device: Device,
    private readonly options: { untried?: Untried; screen?: Screen } = {},
  ) {
    this.info = device.info;
    this.queue = new Queue(device);
    if (options.untried) this.watch = new LoopWatch(device, this.allocate('loop guard', 4));
  }

  allocate(label: string, requested: number): Buffer {
    const bytes = allocationBytes(label, requested, this.info.limits);
    const { STORAGE, UNIFORM, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | UNIFORM | INDIRECT | COPY_SRC | COPY_DST;
    this.buffers.set(this.nextId, this.device.gpu.createBuffer({ label, size: bytes, usage }));
    return { id: this.nextId++, label, offset: 0, bytes };
  }

  private memory(buffer: Buffer): GPUBuffer {
    const memory = this.buffers.get(buffer.id);
    if (!memory) throw new RangeError(`'${buffer.label}' has been freed`);
    return memory;
  }

  free(buffer: Buffer): void {
    this.tape.spoil();
    this.queue.submit();
    this.memory(buffer).destroy();
    this.buffers.delete(buffer.id);
  }

  write(target: Buffer, data: ArrayBufferView): void {
    if (data.byteLength > target.bytes) throw new RangeError(`${data.byteLength} bytes do not fit '${target.label}'`);
    const start = performance.now();
    this.tape.end();
    this.queue.submit();
    for (let done = 0; done < data.byteLength; done += UPLOAD_BYTES) {
      const bytes = Math.min(UPLOAD_BYTES, data.byteLength - done);
      this.device.gpu.queue.writeBuffer(
        this.memory(target),
        target.offset + done,
        data.buffer,
        data.byteOffset + done,
        bytes,
      );
    }
    this.spent.uploadMs += performance.now() - start;
  }

  private run(command: () => void, timed = this.timed): void {
    this.queue.setTimed(timed);
    this.tape.add({ command, timed });
    command();
  }

  copy(source: Buffer, target: Buffer): void {
    if (source.bytes > target.bytes) throw new RangeError(`'${source.label}' does not fit '${target.label}'`);
    const [from, to] = [this.memory(source), this.memory(target)];
    this.run(() => this.queue.transfers().copyBufferToBuffer(from, source.offset, to, target.offset, source.bytes));
  }

  clear(target: Buffer): void {
    const memory = this.memory(target);
    this.run(() => this.queue.transfers().clearBuffer(memory, target.offset, target.bytes));
  }

  async compile(source: Source, entry: string, overrides: Overrides = {}): Promise<Kernel> {
    // Compilations overlap, so the clock runs while any of them does.
    if (this.compiling++ === 0) this.spent.compileMs -= performance.now();
    const compiled = await compilePipeline(this.device, source, entry, overrides, this.watch !== undefined).finally(
      () => {
        if (--this.compiling === 0) this.spent.compileMs += performance.now();
      },
    );
    const { untried } = this.options;
    if (untried?.files.some((file) => compiled.files.has(file))) await untried.cleared;
    this.pipelines.set(compiled.kernel, { ...compiled, bindGroups: new Map() });
    return compiled.kernel;
  }

  dispatch(compiled: Kernel, given: Bindings, grid: Grid): void {
    const { bound: kernel, pipeline, layouts, guardedLoops, bindGroups } = this.pipelines.get(compiled)!;
    const shape =
      typeof grid === 'object' && 'indirect' in grid ? grid.indirect : workgroupCounts(grid, this.info.limits);
    const workgroups = Array.isArray(shape) ? shape[0] * shape[1] * shape[2] : INDIRECT_WORKGROUPS;
    const bindings = this.watch ? { ...given, ...this.watch.bindings(guardedLoops, workgroups * kernel.lanes) } : given;
    const values = resolveBindings(kernel, bindings, grid, this.info.limits);
    if (!workgroups) return;

    let key = '';
    let uniformBytes = 0;
    values.forEach((value, index) => {
      if (isBuffer(value)) key += `${value.id}:${value.offset}:${value.bytes}`;
      else uniformBytes += roundUp(kernel.bindings[index].layout.size, BINDING_ALIGNMENT);
      key += ' ';
    });
    if (bindGroups.size > CACHED_BIND_GROUPS) bindGroups.clear();
    const groups = bindGroups.get(key) ?? layouts.map((layout, group) => this.bindGroup(kernel, values, layout, group));
    bindGroups.set(key, groups);

    this.run(() => {
      let at = this.queue.reserve(uniformBytes);
      const offsets = groups.map((): number[] => []);
      kernel.bindings.forEach((binding, index) => {
        const value = values[index];
        if (binding.access !== 'uniform') return;
        offsets[binding.group].push(isBuffer(value) ? 0 : at);
        if (isBuffer(value)) return;
        packUniform(binding, value, this.queue.uniformData, at);
        at += roundUp(binding.layout.size, BINDING_ALIGNMENT);
      });
      const pass = this.queue.pass();
      pass.setPipeline(pipeline);
      groups.forEach((group, index) => pass.setBindGroup(index, group, offsets[index]));
      if (Array.isArray(shape)) pass.dispatchWorkgroups(...shape);
      else pass.dispatchWorkgroupsIndirect(this.memory(shape), shape.offset);
    });
  }

  private bindGroup(
    kernel: Kernel,
    values: Bindings[string][],
    layout: GPUBindGroupLayout,
    group: number,
  ): GPUBindGroup {
    const entries = kernel.bindings.flatMap((binding, index): GPUBindGroupEntry[] => {
      if (binding.group !== group) return [];
      const value = values[index];
      const { size } = binding.layout;
      const resource = isBuffer(value)
        ? { buffer: this.memory(value), offset: value.offset, size: binding.access === 'uniform' ? size : value.bytes }
        : { buffer: this.queue.uniforms, size };
      return [{ binding: binding.binding, resource }];
    });
    return this.device.gpu.createBindGroup({ layout, entries });
  }

  async read(source: Buffer): Promise<ArrayBuffer> {
    this.tape.end();
    const read = (buffer: Buffer): Promise<ArrayBuffer> =>
      this.queue.read(this.memory(buffer), buffer.offset, buffer.bytes);
    const [data] = await Promise.all([read(source), this.watch?.verify(read(this.watch.report))]);
    return data;
  }

  present(pixels: Buffer, width: number, height: number): void {
    if (!this.options.screen) return;
    this.queue.submit();
    if (this.presenter?.width !== width || this.presenter.height !== height) {
      this.presenter = new Presenter(this.device.gpu, width, height);
    }
    this.options.screen(
      this.presenter.draw({ buffer: this.memory(pixels), offset: pixels.offset, size: pixels.bytes }),
    );
  }

  untimed(queue: () => void): void {
    const { timed } = this;
    this.timed = false;
    try {
      queue();
    } finally {
      this.timed = timed;
    }
  }

  /** Waits until everything queued so far has run. */
  async finish(): Promise<void> {
    const marker = this.allocate('marker', 4);
    await this.read(marker);
    this.memory(marker).destroy();
    this.buffers.delete(marker.id);
  }

  startClock(): void {
    this.timed = true;
    this.tape = new Tape();
  }

  /** The device time since `startClock` where the GPU has a clock, and a way to queue the same work again where there is one. */
  async stopClock(): Promise<{ deviceMs?: number; replay?: () => void }> {
    this.timed = false;
    const { recording } = this.tape;
    this.tape.spoil();
    // The wall clock cannot leave untimed commands out.
    const playable = recording && (this.queue.hasClock || recording.every(({ timed }) => timed));
    const deviceMs = await this.queue.takeDeviceMs();
    return {
      deviceMs: this.queue.hasClock ? deviceMs : undefined,
      replay: playable ? () => recording.forEach(({ command, timed }) => this.run(command, timed)) : undefined,
    };
  }

  dispose(): void {
    this.queue.destroy();
    for (const memory of this.buffers.values()) memory.destroy();
    this.buffers.clear();
  }
}
