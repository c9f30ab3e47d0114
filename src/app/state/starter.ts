import type { Experiment } from '../../lab/experiment/experiment';
import type { WorkloadOutline } from '../worker/protocol';

type Files = Record<string, string>;

function linesOf(files: Files, names: string[]): Set<string> {
  return new Set(names.flatMap((name) => (files[name] ?? '').split('\n').map((line) => `${name} ${line.trim()}`)));
}

/**
 * The kernels of the preset that these were most likely made from, for a link, a file or a draft that does not say.
 * It is the one that differs in the fewest lines, if most of its lines are still there.
 */
export function guessStarter(
  { kernels, exercise }: Experiment,
  outline: Pick<WorkloadOutline, 'kernels' | 'presets'>,
): Files {
  if (exercise) return {};
  const starters: Files[] = [{}, ...outline.presets.flatMap((preset) => (preset.kernels ? [preset.kernels] : []))];
  const names = [...new Set(starters.flatMap((starter) => Object.keys(starter)))];
  const own = linesOf({ ...outline.kernels, ...kernels }, names);
  const distances = starters.map((starter, at) => {
    const lines = linesOf({ ...outline.kernels, ...starter }, names);
    const kept = [...lines].filter((line) => own.has(line)).length;
    return at && kept * 2 < lines.size ? Infinity : lines.size + own.size - 2 * kept;
  });
  return starters[distances.indexOf(Math.min(...distances))];
}
