import type { ReactElement } from 'react';
import type { Output } from '../outputs';
import { COLOURS } from '../paint/colour-maps';
import { type Show, isDrawn } from '../show';

const MODES = { table: 'Table', line: 'Line', image: 'Image', particles: 'Particles', 'particles-3d': '3D' } as const;
const MAX_CHANNELS = 16;

interface Props {
  outputs: Output[];
  output: Output;
  show: Show;
  onChange(show: Show): void;
  onKeep?(): void;
}

/** Chooses the buffer to show, and how. A range and a channel belong to one view of one buffer. */
export function ViewTools({ outputs, output, show, onChange, onKeep }: Props): ReactElement {
  const { buffer, as, width } = show;
  const colours = COLOURS.filter((each) => !each.endsWith('rgb') || (as === 'image' && output.channels > 1));
  return (
    <div className="row output-tools">
      <select
        aria-label="Buffer to show"
        value={buffer}
        onChange={({ target }) => onChange({ buffer: target.value, as, width })}
      >
        {outputs.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {Object.entries(MODES).map(([mode, title]) => (
        <button
          key={mode}
          className="small"
          aria-pressed={as === mode}
          onClick={() => mode !== as && onChange({ buffer, width, as: mode as Show['as'] })}
        >
          {title}
        </button>
      ))}
      {isDrawn(show) && (
        <select
          aria-label="Colours"
          value={show.colours ?? ''}
          onChange={({ target }) => onChange({ ...show, colours: (target.value || undefined) as Show['colours'] })}
        >
          <option value="">usual colours</option>
          {colours.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      )}
      {as === 'image' && output.channels > 1 && (
        <select
          aria-label="Scalar to show"
          value={show.channel ?? ''}
          onChange={({ target }) => onChange({ ...show, channel: target.value ? Number(target.value) : undefined })}
        >
          <option value="">whole</option>
          {Array.from({ length: Math.min(MAX_CHANNELS, output.channels) }, (_, channel) => (
            <option key={channel} value={channel}>
              scalar {channel}
            </option>
          ))}
        </select>
      )}
      {as === 'image' && (
        <input
          size={6}
          maxLength={200}
          aria-label="Width of the image"
          placeholder="width"
          value={width ?? ''}
          onChange={({ target }) => onChange({ ...show, width: target.value || undefined })}
        />
      )}
      {onKeep && (
        <button
          className="quiet small"
          title="Links open with this view, and it follows a run as it goes"
          onClick={onKeep}
        >
          Keep view
        </button>
      )}
    </div>
  );
}
