import type { ComponentProps, ReactElement, ReactNode } from 'react';

interface Props extends ComponentProps<'table'> {
  head?: string[];
  /** The class of each column's cells. `number` aligns its heading too. */
  classes?: string[];
  /** Whether the first cell of each row names that row. */
  named?: boolean;
  rows: ReactNode[][];
}

export function Table({ head, classes = [], named, rows, ...rest }: Props): ReactElement {
  const heading = (text: string, at: number): ReactElement => (
    <th key={at} className={classes[at] === 'number' ? 'number' : undefined}>
      {text}
    </th>
  );
  const cell = (content: ReactNode, at: number): ReactElement => {
    const [Cell, scope] = named && at === 0 ? (['th', 'row'] as const) : (['td'] as const);
    return (
      <Cell key={at} scope={scope} className={classes[at]}>
        {content}
      </Cell>
    );
  };
  return (
    <table {...rest}>
      <thead>{head && <tr>{head.map(heading)}</tr>}</thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at}>{row.map(cell)}</tr>
        ))}
      </tbody>
    </table>
  );
}
