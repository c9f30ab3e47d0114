import type { ReactElement } from 'react';
import { formatPlural } from '../../../format/units';
import type { StructLayout } from '../struct-layout';

/** Each struct's bytes, 16 to a row, with its padding hatched. */
export function Layouts({ layouts }: { layouts: StructLayout[] }): ReactElement {
  return (
    <>
      {layouts.map(({ title, bytes, padding, rows, isCut }) => (
        <figure key={title} className="layout">
          <figcaption className="caption">
            {title} takes {formatPlural(bytes, 'byte')}
            {padding > 0 && `, ${padding} of them padding`}
          </figcaption>
          {rows.map(({ offset, cells }) => (
            <div key={offset} className="layout-row mono">
              <span className="layout-offset">{offset}</span>
              {cells.map((cell, k) => (
                <span
                  key={k}
                  className={cell.name ? 'layout-member' : 'layout-padding'}
                  style={{ gridColumn: `span ${Math.min(16, cell.bytes)}` }}
                  title={`${cell.name ?? 'Padding'}: ${formatPlural(cell.bytes, 'byte')}`}
                >
                  {cell.name}
                  {cell.bytes > 16 && ` (${cell.bytes} bytes)`}
                </span>
              ))}
            </div>
          ))}
          {isCut && <span className="caption">and more</span>}
        </figure>
      ))}
    </>
  );
}
