import { type ReactElement, useState } from 'react';
import { formatCount } from '../format/units';

export function CopyField({ label, text, rows = 4 }: { label: string; text: string; rows?: number }): ReactElement {
  const [copied, setCopied] = useState<boolean>();
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text);
  return (
    <div className="stack">
      <textarea
        className="mono"
        aria-label={label}
        readOnly
        rows={rows}
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <div className="row">
        <button
          className="primary"
          onClick={() =>
            copy().then(
              () => setCopied(true),
              () => setCopied(false),
            )
          }
        >
          Copy {label.toLowerCase()}
        </button>
        <span className="caption" role="status">
          {copied === undefined
            ? `${formatCount(text.length)} characters`
            : copied
              ? 'Copied.'
              : 'The browser would not copy it: select the text and copy it yourself.'}
        </span>
      </div>
    </div>
  );
}
