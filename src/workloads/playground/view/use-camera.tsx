import { type ComponentProps, useState } from 'react';
import type { Drawing } from '../paint/painter';

export type Handlers = Pick<ComponentProps<'canvas'>, 'onPointerDown' | 'onPointerMove' | 'onKeyDown' | 'tabIndex'>;

const RADIANS_PER_PIXEL = 0.01;
const KEY_PIXELS = 10;
const ARROWS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

/** The angles that particles are seen from, which dragging and the arrow keys turn. */
export function useCamera(): { camera: Drawing['camera']; turning: Handlers } {
  const [camera, setCamera] = useState({ yaw: 0.5, pitch: 0.35 });
  const turn = (x: number, y: number): void =>
    setCamera(({ yaw, pitch }) => ({
      yaw: yaw - x * RADIANS_PER_PIXEL,
      pitch: Math.max(-Math.PI / 2, Math.min(Math.PI / 2, pitch + y * RADIANS_PER_PIXEL)),
    }));
  const turning: Handlers = {
    tabIndex: 0,
    onPointerDown: ({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId),
    onPointerMove: ({ buttons, movementX, movementY }) => buttons && turn(movementX, movementY),
    onKeyDown(event) {
      const [x, y] = ARROWS.get(event.key) ?? [];
      if (x === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      turn(x * KEY_PIXELS, y * KEY_PIXELS);
    },
  };
  return { camera, turning };
}
