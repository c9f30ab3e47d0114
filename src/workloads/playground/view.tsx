import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { ViewProps } from '../../ui/view';
import type { Params, Pass } from './params';
import type { Declarations } from './declarations';
import type { Answer } from './outputs';
import type { Picture } from './run';
import { BufferForm } from './view/Buffers';
import { Outputs } from './view/Outputs';
import { Passes } from './view/Passes';
import { Slider, UniformForm } from './view/Uniforms';
import './view/playground.css';

type Props = ViewProps<Params, Answer, Picture>;
const MAX_UNIFORMS = 64;

/** The latest value that there was. The form and the output stay while a kernel is half typed or a run is under way. */
function useLatest<T>(value: T | undefined): T | undefined {
  const [latest, setLatest] = useState(value);
  if (value !== undefined && value !== latest) setLatest(value);
  return value ?? latest;
}

function own<T>(record: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

function PassSettings({
  declarations,
  params,
  change,
}: Pick<Props, 'params' | 'change'> & { declarations: Declarations }): ReactElement {
  const { entries, referenceEntries } = declarations;
  const buffers = declarations.buffers.map(({ name }) => name);
  const filled = (passes: Pass[], names: string[]): Pass[] =>
    passes.length ? passes : names.map((entry) => ({ entry }));
  return (
    <details open>
      <summary>Passes</summary>
      <Passes
        passes={filled(params.passes, entries)}
        entries={entries}
        buffers={buffers}
        onChange={(passes) => change({ params: { passes } })}
      />
      {referenceEntries.length > 0 && (
        <label className="tick">
          <input
            type="checkbox"
            checked={params.referencePasses !== undefined}
            onChange={({ target }) => change({ params: { referencePasses: target.checked ? [] : undefined } })}
          />
          reference.wgsl has passes of its own
        </label>
      )}
      {referenceEntries.length > 0 && params.referencePasses && (
        <Passes
          passes={filled(params.referencePasses, referenceEntries)}
          entries={referenceEntries}
          buffers={buffers}
          onChange={(referencePasses) => change({ params: { referencePasses } })}
        />
      )}
    </details>
  );
}

export default function PlaygroundView({ params, picture, described, running, change, run }: Props): ReactElement {
  const declarations = useLatest(described?.declarations);
  const shown = useLatest(picture?.outputs ? picture : undefined);
  const names = useMemo(() => new Map(shown?.names), [shown]);
  const outputs = shown?.outputs?.filter(({ name }) => declarations?.buffers.some((buffer) => buffer.name === name));

  // A slider that moves during a run waits for its end, so that the picture keeps up instead of starting over.
  const [moves, setMoves] = useState({ made: 0, run: 0 });
  useEffect(() => {
    if (moves.made === moves.run || running) return undefined;
    const frame = requestAnimationFrame(() => {
      setMoves((latest) => ({ ...latest, run: latest.made }));
      run();
    });
    return () => cancelAnimationFrame(frame);
  }, [moves, running, run]);

  const uniforms = (declarations?.uniforms ?? []).slice(0, MAX_UNIFORMS).map((uniform) => ({
    uniform,
    setting: own(params.uniforms, uniform.path),
    onChange(setting: Params['uniforms'][string] | undefined, live = false): void {
      const others = Object.entries(params.uniforms).filter(([path]) => path !== uniform.path);
      change({
        params: { uniforms: Object.fromEntries(setting === undefined ? others : [...others, [uniform.path, setting]]) },
      });
      if (live) setMoves((latest) => ({ ...latest, made: latest.made + 1 }));
    },
  }));

  return (
    <div className="stack playground">
      {outputs?.length ? (
        <Outputs
          key={JSON.stringify(params.show)}
          outputs={outputs}
          names={names}
          kept={params.show}
          onKeep={(show) => change({ params: { show } })}
        />
      ) : (
        <p className="empty">{running ? 'Running…' : 'Press Run to see what the kernel writes.'}</p>
      )}
      {outputs?.length && !picture?.outputs && !running ? (
        <p className="caption">That is an earlier run’s output.</p>
      ) : null}
      {uniforms.map((props) => (
        <Slider key={props.uniform.path} {...props} />
      ))}
      {declarations && (
        <div className="stack settings">
          <details open>
            <summary>Buffers and uniforms</summary>
            {declarations.buffers.map((buffer) => (
              <BufferForm
                key={buffer.name}
                buffer={buffer}
                spec={own(params.buffers, buffer.name) ?? {}}
                headings={declarations.headings}
                onChange={(spec, input) =>
                  change({ params: { buffers: { ...params.buffers, [buffer.name]: spec } }, input })
                }
              />
            ))}
            {uniforms.map((props) => (
              <UniformForm key={props.uniform.path} {...props} />
            ))}
          </details>
          <PassSettings declarations={declarations} params={params} change={change} />
        </div>
      )}
    </div>
  );
}
