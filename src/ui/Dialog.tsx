import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';

/** Everything outside an open dialog is dimmed and out of reach, so what must be seen has to move into it. */
export const useOpenDialog = create<{ element?: HTMLDialogElement }>(() => ({}));

/** A modal dialog that is open for as long as it is mounted. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    const below = useOpenDialog.getState().element;
    useOpenDialog.setState({ element });
    return () => {
      // Only a dialog that is closed before it is removed hands the focus back.
      element.close();
      useOpenDialog.setState({ element: below?.open ? below : undefined });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <div className="stack">
        <div className="row spread dialog-title">
          <h2 id={heading}>{title}</h2>
          <button className="quiet" onClick={() => dialog.current!.close()}>
            Close
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
