import { type ComponentProps, useState } from 'react';

const MODIFIERS = new Set(['Shift', 'Control', 'Alt', 'Meta']);

/**
 * For the element around an editor. Tab indents only once the user has clicked or typed there, and not after Escape,
 * so the keyboard is never trapped and passing through changes no text.
 */
export function useTabOut(): ComponentProps<'div'> & { 'data-passing': boolean } {
  const [passing, setPassing] = useState(true);
  return {
    'data-passing': passing,
    onPointerDownCapture: () => setPassing(false),
    onBlur: ({ currentTarget }) => currentTarget.contains(document.activeElement) || setPassing(true),
    onKeyDownCapture(event) {
      if (event.key === 'Tab' && passing) event.stopPropagation();
      else if (!MODIFIERS.has(event.key)) setPassing(event.key === 'Escape');
    },
  };
}
