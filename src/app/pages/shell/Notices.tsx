import type { ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { useOpenDialog } from '../../../ui/Dialog';
import { dismiss, useNotices } from '../../state/notices';

export function Notices(): ReactElement {
  const { notices } = useNotices();
  const { element: dialog } = useOpenDialog();
  const list = (
    <aside className="notices" aria-label="Notices" aria-live="assertive">
      {notices.map(({ text, action }) => (
        <div key={text} className="notice">
          <p>{text}</p>
          {action && <button onClick={action.run}>{action.label}</button>}
          <button className="quiet" onClick={() => dismiss(text)}>
            Dismiss
          </button>
        </div>
      ))}
    </aside>
  );
  return dialog ? createPortal(list, dialog) : list;
}
