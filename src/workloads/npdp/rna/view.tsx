import { type ReactElement, useMemo, useState } from 'react';
import { toCsv } from '../../../format/csv';
import { formatPlural } from '../../../format/units';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { type Interval, TableView } from '../template/TableView';
import { Arcs, Structure } from './Drawings';
import type { Answer, Params, Picture } from './index';
import { partnersOf } from './pairs';

const LINE = 40;
const MAX_LISTED = 500;

function dotBracket(sequence: string, structure = ''): string {
  const lines = Array.from({ length: Math.ceil(sequence.length / LINE) }, (_, line) =>
    [sequence, structure]
      .map((text) => text.slice(line * LINE, (line + 1) * LINE))
      .filter(Boolean)
      .join('\n'),
  );
  return lines.join('\n');
}

export default function RnaView({ picture, answer }: ViewProps<Params, Answer, Picture>): ReactElement {
  const [chosen, choose] = useState(0);
  const [pointedAt, setPointed] = useState<Interval>();
  const { records, table } = picture ?? {};
  const index = records && chosen < records.length ? chosen : 0;
  const record = records?.[index];
  const fold = record && answer?.records[index];
  const partners = useMemo(() => fold && partnersOf(fold.structure), [fold]);
  const longest = records?.reduce((a, b) => (b.sequence.length >= a.sequence.length ? b : a));
  const pointed = record === longest ? pointedAt : undefined;
  const pairs = useMemo(
    () => partners && Array.from(partners, (j, i): Interval => [i, j + 1]).filter(([i, j]) => j > i),
    [partners],
  );
  if (!picture) return <p className="empty">Give a sequence, or a FASTA file.</p>;

  const folds = (): [string, string, string, number][] =>
    answer!.records.map(({ name, structure, mfe }, at) => [name, records![at].sequence, structure, mfe]);
  const vienna = ([name, sequence, structure, mfe]: [string, string, string, number]): string =>
    `>${name}\n${sequence}\n${structure} (${mfe.toFixed(2)})\n`;
  return (
    <div className="stack">
      {records && record && (
        <div className="row spread">
          {records.length > 1 ? (
            <select aria-label="Record" value={index} onChange={({ target }) => choose(Number(target.value))}>
              {records.slice(0, MAX_LISTED).map(({ name }, at) => (
                <option key={at} value={at}>
                  {name}
                </option>
              ))}
            </select>
          ) : (
            <h2>{record.name}</h2>
          )}
          <span className="caption">
            {formatPlural(record.sequence.length, 'base')}
            {fold && pairs && `, ${formatPlural(pairs.length, 'pair')}, ${fold.mfe.toFixed(2)} kcal/mol`}
            {records.length > MAX_LISTED && `. The list has the first ${MAX_LISTED} records, and the saved files all.`}
          </span>
        </div>
      )}
      {record && partners && (
        <>
          <Structure sequence={record.sequence} partners={partners} pointed={pointed} />
          <Arcs sequence={record.sequence} partners={partners} pointed={pointed} />
        </>
      )}
      {record && (
        <pre className="npdp-text" tabIndex={0} role="group" aria-label={fold ? 'Dot-bracket structure' : 'Sequence'}>
          {dotBracket(record.sequence, fold?.structure)}
        </pre>
      )}
      {fold && (
        <div className="row">
          <button
            type="button"
            className="small"
            onClick={() => download('structures.dbn', folds().map(vienna).join(''))}
          >
            Save dot-brackets
          </button>
          <button
            type="button"
            className="small"
            onClick={() =>
              download('structures.csv', toCsv(['name', 'sequence', 'structure', 'mfe'], folds()), 'text/csv')
            }
          >
            Save as CSV
          </button>
        </div>
      )}
      {!fold && !table && <p className="empty">Run to find the structure of least free energy.</p>}
      {table && record !== longest && <h2 className="caption">The table of {longest?.name}</h2>}
      {table && (
        <TableView
          table={table}
          solution={record === longest ? pairs : undefined}
          name={([i, j]) => `Bases ${i + 1} to ${j}, in kcal/mol`}
          onPoint={setPointed}
        />
      )}
    </div>
  );
}
