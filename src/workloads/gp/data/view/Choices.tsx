import type { ReactElement } from 'react';
import type { ViewProps } from '../../../../ui/view';
import { OPERATORS, splitOperators } from '../formula/operators';
import type { Params } from '../params';
import type { Picture } from '../picture';

const SIGNS: Record<string, string> = { '-': '−', '*': '×', '/': '÷', square: 'x²' };

/** The two parameters that need more than a plain control: the target and the operators. */
export function Choices({ params, picture, running, change }: ViewProps<Params, unknown, Picture>): ReactElement {
  const words = splitOperators(params.operators);
  const chosen = OPERATORS.filter((operator) => words.includes(operator));
  const toggle = (toggled: string): void =>
    change({
      params: {
        operators: OPERATORS.filter((operator) => chosen.includes(operator) !== (operator === toggled)).join(' '),
      },
    });
  return (
    <div className="row">
      {picture && (
        <label className="row">
          Predict
          <select
            value={picture.legend?.target ?? ''}
            disabled={running}
            onChange={({ target }) => change({ params: { target: target.value, task: undefined } })}
          >
            {!picture.legend && <option value="">Choose a column</option>}
            {picture.columns.map((column) => (
              <option key={column} value={column}>
                {column}
              </option>
            ))}
          </select>
        </label>
      )}
      <fieldset className="row gp-operators" aria-label="Operators" disabled={running}>
        {OPERATORS.map((operator) => (
          <button
            key={operator}
            className="small"
            aria-pressed={chosen.includes(operator)}
            disabled={chosen.length === 1 && chosen[0] === operator}
            onClick={() => toggle(operator)}
          >
            {SIGNS[operator] ?? operator}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
