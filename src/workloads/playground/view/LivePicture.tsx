import type { PointerEvent, ReactElement } from 'react';
import { Presented } from '../../../ui/Presented';
import type { Pointer } from '../play/live-names';
import type { Handlers } from './use-camera';

interface Props {
  name: string;
  /** Its pixels are so few that each should be seen. */
  isCoarse: boolean;
  /** In place of those that give the pointer to the kernel. */
  handlers?: Handlers;
  onPointer(pointer: Pointer): void;
}

/** The picture is fitted into the middle of its element. */
function pointerOf({ currentTarget: canvas, clientX, clientY, buttons }: PointerEvent<HTMLCanvasElement>): Pointer {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / canvas.width, box.height / canvas.height);
  const share = (offset: number, pixels: number): number => Math.max(0, Math.min(1, 0.5 + offset / (scale * pixels)));
  return {
    x: share(clientX - box.left - box.width / 2, canvas.width),
    y: share(clientY - box.top - box.height / 2, canvas.height),
    down: buttons > 0,
  };
}

/** A simulation's frames. */
export function LivePicture({ name, isCoarse, handlers, onPointer }: Props): ReactElement {
  const follow = (event: PointerEvent<HTMLCanvasElement>): void => {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    onPointer(pointerOf(event));
  };
  const pointing = { onPointerDown: follow, onPointerMove: follow, onPointerUp: follow, onPointerCancel: follow };
  return (
    <Presented
      label={`${name}, as it plays`}
      className={`scene ${handlers ? 'turnable' : ''} ${isCoarse ? 'coarse' : ''}`}
      {...(handlers ?? pointing)}
    />
  );
}
