import { use } from 'react';
import { create } from 'zustand';
import type { MachineInfo } from '../../gpu/machine';
import { type DetectedMachine, detectedGpu } from './find-gpu';

const useWorkerMachine = create<{ machine?: DetectedMachine }>(() => ({}));

/** The worker has the last word: its GPU can be lost, or refuse it a device. */
export function setWorkerMachine({ kind, name }: MachineInfo): void {
  if (useWorkerMachine.getState().machine?.name !== name) useWorkerMachine.setState({ machine: { kind, name } });
}

/** What runs the kernels now. It suspends until that is known. */
export function useMachine(): DetectedMachine {
  const { machine } = useWorkerMachine();
  const detected = use(detectedGpu);
  if (!machine || (machine.kind === 'model' && detected.kind === 'model')) return detected;
  if (machine.kind !== 'model') return machine;
  return { kind: 'model', name: 'AGPU model', reason: `${detected.name} does not answer; each Run asks for it again.` };
}
