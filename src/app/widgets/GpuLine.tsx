import type { ReactElement } from 'react';
import { useMachine } from '../state/machine';

/** Names what runs the kernels. It suspends until that is known. */
export function GpuLine(): ReactElement {
  const { kind, name, reason } = useMachine();
  return (
    <p className="gpu-line" data-kind={kind}>
      {kind === 'gpu' && (
        <>
          Kernels run on <b>{name}</b>.
        </>
      )}
      {kind === 'software' && (
        <>
          Kernels run on <b>{name}</b>, a software adapter, so presets use small sizes.
        </>
      )}
      {kind === 'model' && (
        <>
          {reason} Kernels run on the <b>AGPU model</b> instead, which is slow, so presets use small sizes.{' '}
          <a href="#check">How to switch WebGPU on</a>
        </>
      )}
    </p>
  );
}
