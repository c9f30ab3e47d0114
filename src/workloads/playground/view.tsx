import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useLatest } from '../../ui/use-latest';
import type { ViewProps } from '../../ui/view';
import { own, withEntry } from './names';
import type { Params } from './params';
import type { Answer } from './outputs';
import type { Picture } from './run';
import { Outputs } from './view/Outputs';
import { Slider } from './view/Slider';
import './view/playground.css';

type Props = ViewProps<Params, Answer, Picture>;
const MAX_UNIFORMS = 64;

export default function PlaygroundView({
  params,
  picture,
  described,
  running,
  change,
  run,
  query,
}: Props): ReactElement {
  const declarations = useLatest(described?.declarations);
  const shown = useLatest(picture?.outputs ? picture : undefined);
  const kept = params.show ?? declarations?.guess?.show;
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
    setting: own(params.uniforms, uniform.path) ?? own(declarations!.guess?.uniforms, uniform.path),
    onChange(setting: Params['uniforms'][string]): void {
      change({ params: { uniforms: withEntry(params.uniforms, uniform.path, setting) } });
      setMoves((latest) => ({ ...latest, made: latest.made + 1 }));
    },
  }));

  return (
    <div className="stack playground">
      {outputs?.length ? (
        <Outputs
          key={JSON.stringify(kept)}
          outputs={outputs}
          names={names}
          ask={query}
          kept={kept}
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
    </div>
  );
}
