import type { GpuProfile } from '../../explain/gpu-profile';
import { STORED_GPUS } from '../../explain/stored-gpus';
import type { Control } from '../../lab/host/control';
import { calibrate } from '../../lab/timing/calibration';
import { loadGpuProfile, saveGpuProfile } from '../storage/gpu-profiles';
import { currentDevice } from './context';
import type { GpuChoice } from './protocol';

let own: GpuProfile | undefined;

/** The stored GPU that was chosen, or else this computer's, which is measured once. The H100 stands in for a missing one. */
export async function chosenGpu({ stored, measureAgain }: GpuChoice, control: Control): Promise<GpuProfile> {
  const device = await currentDevice();
  if (stored || device?.info.kind !== 'gpu') return STORED_GPUS[stored ?? 'h100'];
  if (own?.name !== device.info.name) own = await loadGpuProfile(device.info.name);
  if (own && !measureAgain) return own;
  own = await calibrate(device, control);
  await saveGpuProfile(own);
  return own;
}
