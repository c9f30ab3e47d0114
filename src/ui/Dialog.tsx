import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from 'react';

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
    // Only a dialog that is closed before it is removed hands the focus back.
    return () => element.close();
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
