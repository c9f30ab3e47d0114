/** Where the pointer is on the picture, from 0 to 1 across and down. */
export interface Pointer {
  x: number;
  y: number;
  down: boolean;
}

export interface Moment {
  frame: number;
  time: number;
  seconds: number;
  pointer: Pointer;
  /** As it was a frame ago. */
  lastPointer: Pointer;
  /** As it was when it last went down. */
  press: Pointer;
}

const AT_REST: Pointer = { x: 0.5, y: 0.5, down: false };

/** The step that a run checks. */
export const FIRST_MOMENT: Moment = {
  frame: 0,
  time: 0,
  seconds: 1 / 60,
  pointer: AT_REST,
  lastPointer: AT_REST,
  press: AT_REST,
};

/** The names that change as a program plays, for its uniforms and the formulas of its passes. */
export function liveNames({ frame, time, seconds, pointer, lastPointer, press }: Moment): [string, number][] {
  const isDragged = pointer.down && lastPointer.down;
  return Object.entries({
    frame,
    first_frame: Number(frame === 0),
    time,
    delta_time: seconds,
    pointer_x: pointer.x,
    pointer_y: pointer.y,
    pointer_dx: isDragged ? pointer.x - lastPointer.x : 0,
    pointer_dy: isDragged ? pointer.y - lastPointer.y : 0,
    pointer_down: Number(pointer.down),
    press_x: press.x,
    press_y: press.y,
  });
}
