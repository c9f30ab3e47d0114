import type { ReactElement } from 'react';
import type { Dispatch, Pass, PassLoop } from '../params';
import { isTransfer } from '../passes';
import { TextField } from './TextField';

const MAX_DEPTH = 2;
const MAX_PASSES = 32;

interface Props {
  passes: Pass[];
  entries: string[];
  buffers: string[];
  depth?: number;
  onChange(passes: Pass[]): void;
}

/** Splits `n, min(n, 8)` at the commas between its formulas. One as in `1,024` may be meant either way, and stays. */
function sidesOf(text: string): string[] {
  const sides = [''];
  let depth = 0;
  for (const [at, letter] of text.split('').entries()) {
    depth += Number(letter === '(') - Number(letter === ')');
    if (letter === ',' && depth === 0 && !/^\d,\d{3}\b/.test(text.slice(at - 1))) sides.push('');
    else sides[sides.length - 1] += letter;
  }
  return sides.map((side) => side.trim());
}

function DispatchFields({
  pass,
  entries,
  set,
}: {
  pass: Dispatch;
  entries: string[];
  set(changes: Partial<Dispatch>): void;
}): ReactElement {
  const unit = pass.workgroups ? 'workgroups' : 'invocations';
  const sides = [pass[unit] ?? 'n'].flat();
  return (
    <>
      <label>
        Entry point
        <select value={pass.entry} onChange={({ target }) => set({ entry: target.value })}>
          {[...new Set([...entries, pass.entry])].map((entry) => (
            <option key={entry}>{entry}</option>
          ))}
        </select>
      </label>
      <TextField
        label="Size: x, y, z"
        value={sides.join(', ')}
        onChange={(text = 'n') =>
          sidesOf(text).length > 3 ? 'Give at most three dimensions.' : set({ [unit]: sidesOf(text) })
        }
      />
      <label>
        In
        <select value={unit} onChange={({ target }) => set({ [unit]: undefined, [target.value]: sides })}>
          <option>invocations</option>
          <option>workgroups</option>
        </select>
      </label>
    </>
  );
}

function PassForm({
  pass,
  set,
  ...list
}: Omit<Props, 'passes' | 'onChange'> & {
  pass: Dispatch | PassLoop;
  set(changes: Partial<Dispatch | PassLoop>): void;
}): ReactElement {
  const { buffers, depth = 0 } = list;
  const pairs = buffers.flatMap((a, k) => buffers.slice(k + 1).map((b) => `${a} ↔ ${b}`));
  const swap = pass.swap?.join(' ↔ ') ?? '';
  return (
    <>
      {'entry' in pass && <DispatchFields pass={pass} entries={list.entries} set={set} />}
      <TextField label="Repeat" placeholder="1" value={pass.repeat} onChange={(repeat) => set({ repeat })} />
      {(pass.repeat !== undefined || pass.counter || pass.swap) && (
        <>
          <TextField
            label="Counter"
            placeholder="a name"
            maxLength={100}
            value={pass.counter}
            onChange={(counter) =>
              /^([a-z_]\w*)?$/i.test(counter ?? '') ? set({ counter }) : 'Use letters, digits and _.'
            }
          />
          <label>
            Then swap
            <select
              value={swap}
              onChange={({ target }) =>
                set({ swap: target.value ? (target.value.split(' ↔ ') as [string, string]) : undefined })
              }
            >
              {[...new Set(['', swap, ...pairs])].map((pair) => (
                <option key={pair} value={pair}>
                  {pair || 'Nothing'}
                </option>
              ))}
            </select>
          </label>
        </>
      )}
      {'passes' in pass && (
        <Passes {...list} depth={depth + 1} passes={pass.passes} onChange={(passes) => set({ passes })} />
      )}
    </>
  );
}

export function Passes({ passes, onChange, ...list }: Props): ReactElement {
  const fresh = { entry: list.entries[0] ?? 'main' };
  const full = passes.length >= MAX_PASSES;
  return (
    <div className="stack passes">
      {passes.map((pass, index) => {
        const title = `${'passes' in pass ? 'Loop' : 'Pass'} ${index + 1}`;
        return (
          <fieldset key={index} className="setting" aria-label={title}>
            <legend className="row">
              <b>{title}</b>
              {index > 0 && (
                <button
                  className="quiet small"
                  onClick={() => onChange(passes.toSpliced(index - 1, 2, pass, passes[index - 1]))}
                >
                  Move up
                </button>
              )}
              {passes.length > 1 && (
                <button className="quiet small" onClick={() => onChange(passes.toSpliced(index, 1))}>
                  Remove
                </button>
              )}
            </legend>
            {!isTransfer(pass) && (
              <PassForm
                {...list}
                pass={pass}
                set={(changes) => onChange(passes.with(index, { ...pass, ...changes }))}
              />
            )}
          </fieldset>
        );
      })}
      <div className="row">
        <button className="small" disabled={full} onClick={() => onChange([...passes, fresh])}>
          Add a pass
        </button>
        {(list.depth ?? 0) < MAX_DEPTH && (
          <button
            className="small"
            disabled={full}
            onClick={() => onChange([...passes, { repeat: 2, passes: [fresh] }])}
          >
            Add a loop
          </button>
        )}
      </div>
    </div>
  );
}
