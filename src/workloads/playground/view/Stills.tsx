import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Output } from '../outputs';
import type { Drawing } from '../paint/painter';
import type { Still } from '../paint/stills';
import type { Handlers } from './use-camera';
import type { Ask } from './use-runs';

const SIDES = ['Expected', 'Actual', 'Difference'];

/** They are drawn again when `of` changes. One is drawn at a time, and the last ones stay meanwhile. */
function useStills(drawing: Drawing, compared: boolean, ask: Ask, of?: Output): { stills?: Still[]; fault?: string } {
  const [state, setState] = useState<ReturnType<typeof useStills>>({});
  const last = useRef<Promise<unknown>>(undefined);
  useEffect(() => {
    let isWanted = true;
    const draw = async (): Promise<void> => {
      if (isWanted) setState({ stills: (await ask({ drawing, compared })) as Still[] });
    };
    last.current = Promise.resolve(last.current)
      .then(draw)
      .catch(({ message }: Error) => setState((before) => ({ ...before, fault: message })));
    return () => void (isWanted = false);
  }, [drawing, compared, ask, of]);
  return state;
}

function StillCanvas({ still, label, handlers }: { still: Still; label: string; handlers?: Handlers }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { rgba, width, height } = still;
  useEffect(() => canvas.current!.getContext('2d')!.putImageData(new ImageData(rgba, width), 0, 0), [rgba, width]);
  const className = `picture still ${handlers ? 'turnable' : ''} ${width < 256 ? 'coarse' : ''}`;
  return <canvas ref={canvas} role="img" aria-label={label} {...{ className, width, height }} {...handlers} />;
}

interface Props {
  drawing: Drawing;
  ask: Ask;
}

export function StillPicture({
  output,
  drawing,
  ask,
  handlers,
}: Props & { output: Output; handlers?: Handlers }): ReactElement {
  const { stills: [still] = [], fault } = useStills(drawing, false, ask, output);
  const label = `${output.name} as ${drawing.as === 'image' ? 'an image' : 'particles'}`;
  return still ? <StillCanvas {...{ still, label, handlers }} /> : <p className="empty">{fault ?? 'Drawing…'}</p>;
}

/** A wrong image beside the right one. Nothing for a buffer of which nothing is expected. */
export function Comparison({ of, drawing, ask }: Props & { of?: Output }): ReactElement | null {
  const { stills } = useStills(drawing, true, ask, of);
  if (!stills?.length) return null;
  return (
    <div className="comparison">
      {stills.map((still, side) => (
        <figure key={SIDES[side]}>
          <StillCanvas still={still} label={`${SIDES[side]}: ${drawing.buffer}`} />
          <figcaption className="caption">{SIDES[side]}</figcaption>
        </figure>
      ))}
    </div>
  );
}
