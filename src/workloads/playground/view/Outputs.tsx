import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { toCsv } from '../../../format/csv';
import { formatCount } from '../../../format/units';
import { Canvas } from '../../../ui/Canvas';
import { Lines } from '../../../ui/Lines';
import { NumberField } from '../../../ui/NumberField';
import { Table } from '../../../ui/Table';
import { download } from '../../../ui/download';
import { type Names, evaluateCount } from '../formula';
import type { Params } from '../params';
import type { Output } from '../outputs';
import { pixelsOf, thinned } from './drawing';

type Show = NonNullable<Params['show']>;
const MODES = { table: 'Table', line: 'Line', image: 'Image' } as const;
const TABLE_ROWS = 64;
const MAX_CHANNELS = 8;
const MAX_SIDE = 8192;

function Values({ output: { name, values, channels, float } }: { output: Output }): ReactElement {
  const [from = 0, setFrom] = useState<number>();
  const width = channels > 1 && channels <= MAX_CHANNELS ? channels : 4;
  const last = Math.ceil(values.length / width) - 1;
  const first = Math.max(0, Math.min(last, Math.floor(from / width)));
  const rows = Array.from({ length: Math.min(TABLE_ROWS, last - first + 1) }, (_, row) => (first + row) * width);
  return (
    <>
      <div className="scroll" tabIndex={0} role="group" aria-label={`The values of ${name}`}>
        <Table
          className="mono"
          named
          classes={Array<string>(width + 1).fill('number')}
          rows={rows.map((start) => [
            start,
            ...Array.from(values.subarray(start, start + width), (value) =>
              float ? Number(value.toPrecision(7)) : value,
            ),
          ])}
        />
      </div>
      {last >= TABLE_ROWS && (
        <label className="row caption">
          Of {formatCount(values.length)} values, from
          <NumberField size={10} value={from} onChange={setFrom} />
        </label>
      )}
    </>
  );
}

function Line({ output }: { output: Output }): ReactElement {
  const series = useMemo(
    () =>
      Array.from({ length: Math.min(MAX_CHANNELS, output.channels) }, (_, channel) => ({
        label: `${output.name}${output.channels > 1 ? `, scalar ${channel}` : ''}`,
        points: thinned(output, channel),
      })),
    [output],
  );
  return <Lines title={output.name} xLabel="element" yLabel="value" series={series} height={240} />;
}

function Image({ output, width }: { output: Output; width: number }): ReactElement {
  const image = useMemo(() => {
    const pixels = pixelsOf(output, width, MAX_SIDE);
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext('2d')!.putImageData(pixels, 0, 0);
    return canvas;
  }, [output, width]);
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => {
      context.imageSmoothingEnabled = false;
      context.drawImage(image, 0, 0);
    },
    [image],
  );
  const save = async (): Promise<void> => download(`${output.name}.png`, await image.convertToBlob(), 'image/png');
  return (
    <>
      <Canvas
        className="output-image"
        label={`${output.name} as an image of ${image.width} by ${image.height} pixels`}
        width={image.width}
        height={image.height}
        draw={draw}
      />
      <p className="row spread caption">
        {image.width} × {image.height}
        <button className="quiet small" onClick={() => void save()}>
          PNG
        </button>
      </p>
    </>
  );
}

/** The width that was asked for, or else the input's, or else a square's. */
function widthOf({ values, channels }: Output, { width }: Show, names: Names): number {
  const elements = Math.ceil(values.length / channels);
  const usual =
    elements === names.get('rows')! * names.get('columns')! ? names.get('columns')! : Math.ceil(Math.sqrt(elements));
  try {
    return Math.max(1, Math.min(MAX_SIDE, evaluateCount(width ?? usual, names, 'the width')));
  } catch {
    // A formula that is still being typed.
    return usual;
  }
}

interface Props {
  outputs: Output[];
  names: Names;
  /** The view that the experiment holds. Looking at it in another way does not change the experiment. */
  kept?: Show;
  onKeep(show: Show): void;
}

export function Outputs({ outputs, names, kept, onKeep }: Props): ReactElement {
  const [chosen, setChosen] = useState<Show>();
  const wanted = chosen ?? kept;
  const output = outputs.find(({ name }) => name === wanted?.buffer) ?? outputs[0];
  const show: Show = { as: 'table', ...wanted, buffer: output.name };
  const saveCsv = (): void => {
    const { name, channels, values } = output;
    const header = Array.from({ length: channels }, (_, k) => (channels > 1 ? `${name}.${k}` : name));
    const rows = Array.from({ length: Math.ceil(values.length / channels) }, (_, k) => [
      ...values.subarray(k * channels, (k + 1) * channels),
    ]);
    download(`${name}.csv`, toCsv(header, rows), 'text/csv');
  };
  return (
    <section className="stack" aria-label="Output">
      <div className="row output-tools">
        <select
          aria-label="Buffer to show"
          value={output.name}
          onChange={({ target }) => setChosen({ ...show, buffer: target.value })}
        >
          {outputs.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {Object.entries(MODES).map(([as, title]) => (
          <button
            key={as}
            className="small"
            aria-pressed={show.as === as}
            onClick={() => setChosen({ ...show, as: as as Show['as'] })}
          >
            {title}
          </button>
        ))}
        {show.as === 'image' && (
          <input
            size={6}
            maxLength={200}
            aria-label="Width of the image"
            placeholder="width"
            value={show.width ?? ''}
            onChange={({ target }) => setChosen({ ...show, width: target.value || undefined })}
          />
        )}
        <button className="quiet small" onClick={saveCsv}>
          Save all
        </button>
        {chosen && (
          <button
            className="quiet small"
            title="Links open with this view, and it follows a run as it goes"
            onClick={() => onKeep(show)}
          >
            Keep view
          </button>
        )}
      </div>
      {show.as === 'table' && <Values output={output} />}
      {show.as === 'line' && <Line output={output} />}
      {show.as === 'image' && <Image output={output} width={widthOf(output, show, names)} />}
    </section>
  );
}
