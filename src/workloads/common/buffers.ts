import type { Buffer, Machine, MachineInfo } from '../../gpu/machine';

/** The bytes of the largest buffer that a kernel can see whole. */
export function maxBufferBytes({ limits }: MachineInfo): number {
  return Math.min(limits.bindingBytes, limits.bufferBytes);
}

export function upload(machine: Machine, label: string, data: ArrayBufferView): Buffer {
  const buffer = machine.allocate(label, data.byteLength);
  machine.write(buffer, data);
  return buffer;
}
