import type { Buffer, MachineInfo, Texture, TextureShape } from './machine';
import { allocationBytes } from './rules';
import { textureBytes } from './texture-rules';

/** What the GPU and the model do alike. `Memory` is what holds an allocation. */
export abstract class BaseMachine<Memory> {
  abstract readonly info: MachineInfo;
  protected readonly memories = new Map<number, Memory>();
  /** Whether what is queued now is timed or, on the model, counted. */
  protected timed = false;
  private nextId = 0;

  protected abstract createMemory(label: string, bytes: number): Memory;

  allocate(label: string, requested: number): Buffer {
    const bytes = allocationBytes(label, requested, this.info.limits);
    this.memories.set(this.nextId, this.createMemory(label, bytes));
    return { id: this.nextId++, label, offset: 0, bytes };
  }

  allocateTexture(label: string, { format, width, height, layers = 1 }: TextureShape): Texture {
    const { limits } = this.info;
    const shape = { format, width, height, layers };
    const bytes = allocationBytes(label, textureBytes(label, shape, limits), limits);
    const texture = { id: this.nextId++, label, offset: 0, bytes, ...shape };
    this.createTexture(texture);
    return texture;
  }

  /** Unless a machine has real textures, one is plain memory. */
  protected createTexture({ id, label, bytes }: Texture): void {
    this.memories.set(id, this.createMemory(label, bytes));
  }

  protected memory(buffer: Buffer): Memory {
    const memory = this.memories.get(buffer.id);
    if (!memory) throw new RangeError(`'${buffer.label}' has been freed`);
    return memory;
  }

  /** Gives a buffer's memory for the last time. */
  protected release(buffer: Buffer): Memory {
    const memory = this.memory(buffer);
    this.memories.delete(buffer.id);
    return memory;
  }

  get isTimed(): boolean {
    return this.timed;
  }

  /** Queues work that is no part of the run at all. It is untimed, and is left out when the run is repeated. */
  aside(queue: () => void): void {
    this.untimed(queue);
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
}
