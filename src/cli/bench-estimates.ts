import { formatDuration, formatNumber, formatShare } from '../format/units';
import type { Device } from '../gpu/device';
import { Refusal, quote } from '../input/refusal';
import { estimateCases } from '../lab/benchmark/estimates/cases';
import { measureEstimate } from '../lab/benchmark/estimates/measure';
import { type Estimated, scoresOf } from '../lab/benchmark/estimates/score';
import { Control } from '../lab/host/control';
import { calibrate } from '../lab/timing/calibration';
import { print, warn } from './output';

/** Holds the estimates of "Why?" against this GPU's times. `names` are sets, problems or cases. */
export async function benchEstimates(device: Device, names: string[], json = false): Promise<void> {
  const all = await estimateCases();
  const isNamed = ({ name, set }: (typeof all)[number], wanted: string): boolean =>
    [name, set, name.split('/')[0]].includes(wanted);
  const unknown = names.find((name) => !all.some((each) => isNamed(each, name)));
  if (unknown)
    throw new Refusal(`There is no case ${quote(unknown)}. Choose tuning, unseen, ladders or one of their problems.`);
  if (device.info.kind !== 'gpu')
    throw new Refusal(`Estimates are for real GPUs, and ${device.info.name} runs on the CPU.`);
  const gpu = await calibrate(device, new Control());
  const show = (cells: string[], first = 36): void => {
    if (!json)
      print(
        cells
          .map((cell, at) => cell.padEnd(at ? 11 : first))
          .join('')
          .trimEnd(),
      );
  };
  show(['case', 'measured', 'estimate', 'ratio', 'explained', 'limit']);
  const rows: (Estimated & { explainMs: number })[] = [];
  for (const each of all.filter((candidate) => !names.length || names.some((name) => isNamed(candidate, name)))) {
    const row = await measureEstimate(each, device, gpu);
    if (typeof row === 'string') {
      warn(`${each.name}: ${row}`);
      continue;
    }
    rows.push(row);
    const {
      measuredMs,
      explainMs,
      diagnosis: { estimateMs, limit },
    } = row;
    show([
      each.name,
      ...[measuredMs, estimateMs].map(formatDuration),
      formatNumber(estimateMs / measuredMs, 2),
      formatDuration(explainMs),
      limit,
    ]);
  }
  const sets = [...new Set(rows.map(({ set }) => set))];
  const scores = sets.flatMap((set) =>
    scoresOf(rows.filter((row) => row.set === set)).map((score) => ({ set, ...score })),
  );
  for (const { set, what, of, misses, target } of scores)
    show(
      [
        `${set}: ${what}`,
        `${of - misses.length} of ${of}`,
        formatShare(1 - misses.length / of),
        `target ${formatShare(target)}`,
      ],
      44,
    );
  if (json)
    print(
      JSON.stringify({
        gpu,
        scores,
        cases: rows.map(({ name, measuredMs, explainMs, diagnosis }) => ({ name, measuredMs, explainMs, diagnosis })),
      }),
    );
}
