import { type ReactElement, useState } from 'react';
import { download } from '../../../ui/download';
import { SAVE_FORMATS, type SaveFormat } from '../../workload';
import type { Ask } from './use-runs';

/** The worker makes each file from the whole buffer. `width` is that of the image on show. */
export function SaveButtons({ buffer, width, ask }: { buffer: string; width?: number; ask: Ask }): ReactElement {
  const [state, setState] = useState<{ saving?: boolean; fault?: string }>({});
  const save = (format: SaveFormat): void => {
    setState({ saving: true });
    ask({ buffer, format, width }).then(
      (blob) => {
        download(`${buffer}.${format}`, blob as Blob, 'application/octet-stream');
        setState({});
      },
      ({ message }: Error) => setState({ fault: message }),
    );
  };
  return (
    <p className="row caption output-tools">
      Save {buffer} as
      {SAVE_FORMATS.map((format) => (
        <button key={format} className="quiet small" disabled={state.saving} onClick={() => save(format)}>
          .{format}
        </button>
      ))}
      <span className={state.fault && 'bad'} role="status">
        {state.saving ? 'Saving…' : state.fault}
      </span>
    </p>
  );
}
