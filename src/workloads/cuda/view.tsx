import { type ReactElement, useId } from 'react';
import { baseName } from '../../format/paths';
import { formatBytes } from '../../format/units';
import { Console, MAX_SHOWN_CHARACTERS } from '../../ui/Console';
import { download } from '../../ui/download';
import type { ViewProps } from '../../ui/view';
import type { Answer } from './check';
import type { Params } from './params';
import type { Picture } from './run';
import './cuda.css';

export default function CudaView({
  params,
  picture,
  running,
  change,
}: ViewProps<Params, Answer, Picture>): ReactElement {
  const id = useId();
  const expect = (text: string): void => change({ params: { expectedOutput: text || undefined } });
  const printed = picture?.exitCode === 0 ? picture.output : undefined;
  return (
    <div className="stack">
      <Console {...picture} running={running} />
      {!!picture?.files?.length && (
        <p className="row caption written-files">
          It wrote
          {picture.files.map(({ name, bytes }) => (
            <button
              key={name}
              className="small"
              title="Download"
              onClick={() => download(baseName(name), bytes, 'application/octet-stream')}
            >
              {name} ({formatBytes(bytes.length)})
            </button>
          ))}
        </p>
      )}
      <details className="expected-output">
        <summary id={id}>Expected output</summary>
        <div className="stack">
          <textarea
            aria-labelledby={id}
            rows={4}
            spellCheck={false}
            value={params.expectedOutput ?? ''}
            onChange={({ target }) => expect(target.value)}
          />
          <div className="row spread">
            <span className="caption">{'{*}'} stands for any text within a line, such as a time.</span>
            <button
              className="small"
              disabled={!printed || printed.length > MAX_SHOWN_CHARACTERS}
              onClick={() => expect(printed!)}
            >
              Use this run’s
            </button>
          </div>
        </div>
      </details>
    </div>
  );
}
