import { type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';
import { formatCount, formatPlural } from '../../../format/units';
import type { PreviewRow, Reading, Reason } from '../../../input/reading';
import type { TableParams } from '../../../input/table-params';
import './table-preview.css';

const SEPARATORS = {
  comma: 'Commas',
  semicolon: 'Semicolons',
  tab: 'Tabs',
  bar: 'Bars',
  space: 'Spaces',
  none: 'Nothing',
};
const DECIMALS = { point: '1,234.5', comma: '1.234,5' };
/** Rows whose cells have nothing to do with the columns. */
const TEXT_ROWS: Reason[] = ['title', 'comment', 'note'];
/** A header stands among the first rows. */
const HEADER_CANDIDATES = 24;

interface Props {
  reading: Reading;
  params: TableParams & Record<string, unknown>;
  onChange(params: Record<string, unknown>): void;
}

function Choice(props: {
  label: string;
  value: string;
  onChange(value: string): void;
  children: ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={({ target }) => props.onChange(target.value)}>
        {props.children}
      </select>
    </div>
  );
}

function optionsOf(titles: Record<string, string>): ReactElement[] {
  return Object.entries(titles).map(([value, title]) => (
    <option key={value} value={value}>
      {title}
    </option>
  ));
}

function Choices({ reading, params, onChange, lines }: Props & { lines: number[] }): ReactElement {
  const { picker, names, headerLine } = reading;
  const headers = [...new Set([...lines.slice(0, HEADER_CANDIDATES), headerLine])]
    .filter(Boolean)
    .sort((a, b) => a - b);
  const rowNamesId = useId();
  return (
    <>
      {picker && (
        <Choice
          label={picker.label}
          value={picker.chosen ?? ''}
          onChange={(name) => onChange({ [picker.param]: name || undefined })}
        >
          {(picker.usual ?? !picker.chosen) && <option value="">{picker.usual ?? 'Choose one'}</option>}
          {picker.options.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Choice>
      )}
      <Choice
        label="Header"
        value={String(params.header ?? headerLine)}
        onChange={(line) => onChange({ header: Number(line) })}
      >
        <option value="0">None</option>
        {optionsOf(Object.fromEntries(headers.map((line) => [line, `Line ${line}`])))}
      </Choice>
      <Choice
        label="Decimals"
        value={params.decimal ?? reading.decimal ?? ''}
        onChange={(decimal) => onChange({ decimal })}
      >
        {!reading.decimal && (
          <option value="" disabled>
            Not shown
          </option>
        )}
        {optionsOf(DECIMALS)}
      </Choice>
      <Choice
        label="Separator"
        value={params.separator ?? reading.separator}
        onChange={(separator) => onChange({ separator })}
      >
        {optionsOf(SEPARATORS)}
      </Choice>
      {names.length > 1 && (
        <div className="field" title="The first column only names or numbers the rows, and is not data.">
          <label htmlFor={rowNamesId}>Row names</label>
          <input
            id={rowNamesId}
            type="checkbox"
            checked={params.rowNames ?? reading.rowNames}
            onChange={({ target }) => onChange({ rowNames: target.checked })}
          />
        </div>
      )}
    </>
  );
}

/** How the input was read, with a control for each thing that the reader decided. */
export function TablePreview({ reading, params, onChange }: Props): ReactElement {
  const { names, used, dataRows, leftOut } = reading;
  const byLine = new Map([...reading.firstRows, ...reading.lastRows, ...reading.rows].map((row) => [row.line, row]));
  const rows = [...byLine.values()].sort((a, b) => a.line - b.line);
  const columns = [...names.keys()];
  const left = Object.values(leftOut).reduce((sum, { count }) => sum + count, 0);
  const unlisted = left - rows.filter((row) => row.leftOut).length;
  const { skipLines = [], keepLines = [] } = params;
  const isData = (row: PreviewRow): boolean =>
    !skipLines.includes(row.line) && (keepLines.includes(row.line) || !row.leftOut || row.leftOut === 'your choice');
  const toggle = (row: PreviewRow): void => {
    const others = (lines: number[]): number[] => lines.filter((line) => line !== row.line);
    const [skipped, kept] = [others(skipLines), others(keepLines)];
    // Taking back a choice leaves the row to the reader again.
    if (skipped.length === skipLines.length && kept.length === keepLines.length)
      (isData(row) ? skipped : kept).push(row.line);
    onChange({ skipLines: skipped.length ? skipped : undefined, keepLines: kept.length ? kept : undefined });
  };
  const classOf = (column: number): string => (used.includes(column) ? 'used' : '');
  const box = useRef<HTMLDivElement>(null);
  const chosen = names.indexOf(reading.picker?.chosen ?? '');
  useEffect(() => {
    const scroller = box.current!;
    const heading = scroller.querySelectorAll<HTMLElement>('thead th')[chosen + 1];
    if (heading) scroller.scrollLeft = heading.offsetLeft + heading.offsetWidth - scroller.clientWidth;
  }, [chosen, dataRows]);

  return (
    <div className="stack fields table-preview" role="group" aria-label="How the table is read">
      <div ref={box} className="scroll" tabIndex={0} role="group" aria-label="Rows of the table">
        <table>
          <thead>
            <tr>
              <th>Line</th>
              {columns.map((column) => (
                <th key={column} className={classOf(column)} title={names[column]}>
                  {names[column]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr key={row.line} data-left-out={row.leftOut} data-gap={at > 0 && row.line > rows[at - 1].line + 2}>
                <th scope="row">
                  <label title={row.leftOut && `Left out: ${row.leftOut}`}>
                    <input
                      type="checkbox"
                      aria-label={`Line ${row.line} is data`}
                      checked={isData(row) && row.leftOut !== 'no value'}
                      disabled={row.leftOut === 'no value'}
                      onChange={() => toggle(row)}
                    />
                    {row.line}
                  </label>
                </th>
                {row.leftOut && TEXT_ROWS.includes(row.leftOut) ? (
                  <td colSpan={columns.length} className="text" title={row.cells.join(' ')}>
                    <span>{row.cells.join(' ')}</span>
                  </td>
                ) : (
                  columns.map((column) => (
                    <td key={column} className={classOf(column)} title={row.cells[column]}>
                      {row.cells[column]}
                    </td>
                  ))
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="caption">
        {formatPlural(dataRows, 'row')} read{left > 0 && `, ${formatCount(left)} left out`}
        {unlisted > 0 && ` (${formatCount(unlisted)} of them not listed)`}.
      </p>
      <Choices {...{ reading, params, onChange }} lines={rows.map(({ line }) => line)} />
    </div>
  );
}
