import type { ReactElement } from 'react';
import { dismiss, useNotices } from './notify';

export function Notices(): ReactElement {
  const { notices } = useNotices();
  return (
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
}
