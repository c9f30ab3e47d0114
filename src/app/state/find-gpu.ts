import { identify, requestAdapter } from '../../gpu/adapter';
import type { MachineInfo } from '../../gpu/machine';

/** The GPU that the lab will use, or the model and exactly why. */
export type DetectedMachine = Pick<MachineInfo, 'kind' | 'name'> & { reason?: string };

async function find(): Promise<DetectedMachine> {
  const none = (reason: string): DetectedMachine => ({ kind: 'model', name: 'AGPU model', reason });
  if (!isSecureContext) return none('WebGPU needs HTTPS or localhost, and this page came over plain HTTP.');
  if (!navigator.gpu) return none('This browser has no WebGPU, or has it switched off.');
  const adapter = await requestAdapter(navigator.gpu).catch(() => null);
  return adapter
    ? identify(adapter.info)
    : none('This browser has WebGPU but offers no adapter: graphics acceleration is off, or the driver is blocked.');
}

export const detectedGpu: Promise<DetectedMachine> = find();
