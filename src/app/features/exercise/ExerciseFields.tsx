import { type ReactElement, useState } from 'react';
import { formatCount } from '../../../format/units';
import { parseQuantity } from '../../../input/quantity';
import { COUNTS, type Case, type Count, type Exercise, type Goal } from '../../../lab/experiment/exercise-format';
import type { Profile } from '../../../lab/verdict/result';
import { NumberField } from '../../../ui/NumberField';
import { changeExercise, starterFor } from '../../state/exercise/authoring';
import { useWorkbench } from '../../state/workbench';

/** A goal starts with this much room above the solution's count. */
const SLACK = 1.25;
const SPAN_SLACK = 3;
const MIN_SPAN = 40;

export function Starters({ starter }: Pick<Exercise, 'starter'>): ReactElement {
  const tabs = useWorkbench(({ resolved }) => resolved?.tabs);
  const own = (tabs ?? []).filter(({ original, alone }) => original !== undefined && !alone).map(({ file }) => file);
  // A starter that is switched off by mistake comes back as it was.
  const [dropped, setDropped] = useState<Exercise['starter']>({});
  const toggle = (file: string): void => {
    const { [file]: text, ...others } = starter;
    setDropped({ ...dropped, [file]: text });
    changeExercise({ starter: text === undefined ? { ...others, [file]: dropped[file] ?? starterFor(file) } : others });
  };
  return (
    <fieldset className="stack">
      <legend>The starter: the files that students get and may edit</legend>
      {[...new Set([...own, ...Object.keys(starter)])].map((file) => (
        <div key={file} className="stack">
          <label className="row">
            <input type="checkbox" checked={file in starter} onChange={() => toggle(file)} />
            {file}
          </label>
          {file in starter && (
            <textarea
              className="mono"
              aria-label={`Starter of ${file}`}
              rows={10}
              spellCheck={false}
              value={starter[file]}
              onChange={({ target }) => changeExercise({ starter: { ...starter, [file]: target.value } })}
            />
          )}
        </div>
      ))}
    </fieldset>
  );
}

function textOfParams(params: Case['params'] = {}): string {
  const entries = Object.entries(params);
  if (entries.some(([, value]) => typeof value === 'object')) return JSON.stringify(params);
  return entries.map(([name, value]) => `${name} = ${value}`).join(', ');
}

/** Reads `n = 1,000, operator = max`, or JSON. Nothing if it is neither. */
function paramsOfText(text: string): Case['params'] {
  try {
    if (text.trim().startsWith('{')) return JSON.parse(text);
  } catch {
    return undefined;
  }
  const pairs = text.trim()
    ? text.split(/[,;](?=[^,;]*=)/).map((pair) => /^\s*(\w+)\s*=\s*(\S.*?)\s*$/.exec(pair))
    : [];
  if (pairs.includes(null)) return undefined;
  const valueOf = (word: string): unknown =>
    /^(true|false)$/.test(word) ? word === 'true' : Number.isNaN(parseQuantity(word)) ? word : parseQuantity(word);
  return Object.fromEntries(pairs.map((pair) => [pair![1], valueOf(pair![2])]));
}

function ParamsField({
  label,
  params,
  onChange,
}: {
  label: string;
  params: Case['params'];
  onChange(params: Case['params']): void;
}): ReactElement {
  const [typed, setTyped] = useState<string>();
  const bad = typed !== undefined && !paramsOfText(typed);
  return (
    <input
      className="grow"
      aria-label={label}
      aria-invalid={bad}
      placeholder="Same problem, or n = 257"
      value={typed ?? textOfParams(params)}
      onBlur={() => bad || setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        const read = paramsOfText(target.value);
        if (read) onChange(read);
      }}
    />
  );
}

export function Cases({ cases }: Pick<Exercise, 'cases'>): ReactElement {
  const set = (at: number, changes: Case): void =>
    changeExercise({ cases: cases.with(at, { ...cases[at], ...changes }) });
  return (
    <fieldset className="stack">
      <legend>Cases. Keep them small: a few thousand elements run quickly on the model.</legend>
      {cases.map(({ params, hidden = false, shrink }, at) => (
        <div key={at} className="row">
          <ParamsField
            label={`Parameters of case ${at + 1}`}
            params={params}
            onChange={(read) => set(at, { params: read })}
          />
          {shrink && (
            <button
              className="small"
              title="The problem is shrunk for the model. Press to run it whole."
              onClick={() => set(at, { shrink: undefined })}
            >
              Scaled down ✕
            </button>
          )}
          <label className="row">
            <input
              type="checkbox"
              checked={hidden}
              disabled={!at && !hidden}
              onChange={() => set(at, { hidden: !hidden })}
            />
            Hidden
          </label>
          <button
            className="quiet small"
            disabled={!at}
            onClick={() => changeExercise({ cases: cases.toSpliced(at, 1) })}
          >
            Remove
          </button>
        </div>
      ))}
      <p>
        <button className="small" onClick={() => changeExercise({ cases: [...cases, { ...cases[0], hidden: true }] })}>
          Add a case
        </button>
      </p>
    </fieldset>
  );
}

/** `profile` is the solution's, on the first case. */
export function Goals({
  points,
  goals,
  profile,
}: Pick<Exercise, 'points' | 'goals'> & { profile?: Profile }): ReactElement {
  const set = (at: number, changes: Partial<Goal>): void =>
    changeExercise({ goals: goals.with(at, { ...goals[at], ...changes }) });
  const suggest = (count: Count): Omit<Goal, 'points'> => ({
    count,
    atMost: Math.ceil((profile?.[count] ?? 0) * SLACK),
    within: profile && count !== 'span' ? { span: Math.max(MIN_SPAN, profile.span * SPAN_SLACK) } : undefined,
  });
  return (
    <fieldset className="stack">
      <legend>Points. Goals are judged on the first case, and count only if every case is right.</legend>
      <label className="row">
        <NumberField className="short" value={points} onChange={(value) => changeExercise({ points: value ?? 0 })} />
        points for right answers with no hazard
      </label>
      {goals.map((goal, at) => (
        <div key={at} className="row" role="group" aria-label={`Goal ${at + 1}`}>
          <NumberField
            className="short"
            aria-label="Points"
            value={goal.points}
            onChange={(value) => set(at, { points: value ?? 0 })}
          />
          for at most
          <NumberField
            className="short"
            aria-label="Limit"
            value={goal.atMost}
            onChange={(value) => set(at, { atMost: value ?? 0 })}
          />
          <select
            aria-label="Count"
            value={goal.count}
            onChange={({ target }) => set(at, suggest(target.value as Count))}
          >
            {Object.entries(COUNTS).map(([count, name]) => (
              <option key={count} value={count}>
                {name}
                {profile && ` (yours: ${formatCount(profile[count as Count])})`}
              </option>
            ))}
          </select>
          {goal.count !== 'span' && (
            <label className="row" title="The critical path. Without this limit, one thread could meet the goal.">
              within a span of
              <NumberField
                className="short"
                value={goal.within?.span}
                onChange={(span) => {
                  const { span: _old, ...others } = goal.within ?? {};
                  set(at, { within: span === undefined ? others : { ...others, span } });
                }}
              />
            </label>
          )}
          <button className="quiet small" onClick={() => changeExercise({ goals: goals.toSpliced(at, 1) })}>
            Remove
          </button>
        </div>
      ))}
      <p>
        <button
          className="small"
          disabled={!profile}
          onClick={() => changeExercise({ goals: [...goals, { ...suggest('transactions'), points: 4 }] })}
        >
          Add a goal
        </button>
      </p>
    </fieldset>
  );
}
