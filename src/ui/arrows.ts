import { type FocusEvent, type KeyboardEvent, useState } from 'react';

/** Where each arrow key leads, across and down. */
export const ARROWS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface CellKeys {
  /** For the element whose children are the cells. */
  grid: { onKeyDown(event: KeyboardEvent): void; onFocus(event: FocusEvent): void };
  tabIndexOf(cell: number): number;
}

/** Makes a grid of controls one stop for Tab, within which the arrow keys move. */
export function useCellKeys(rows: number, columns: number): CellKeys {
  const [focused, setFocused] = useState(0);
  const at = Math.min(focused, rows * columns - 1);
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const [column, row] = [(at % columns) + arrow[0], Math.floor(at / columns) + arrow[1]];
    if (column < 0 || column >= columns || row < 0 || row >= rows) return;
    (event.currentTarget.children[row * columns + column] as HTMLElement).focus();
  };
  const onFocus = ({ currentTarget, target }: FocusEvent): void =>
    setFocused([...currentTarget.children].indexOf(target));
  return { grid: { onKeyDown, onFocus }, tabIndexOf: (cell) => (cell === at ? 0 : -1) };
}
