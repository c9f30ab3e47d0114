import { toCsv } from '../../../format/csv';
import { isTimed } from '../../../lab/verdict/result';
import { download } from '../../../ui/download';
import type { RunRecord } from '../../state/workbench';

const TIMINGS = [
  'kernelMs',
  'rate',
  'unit',
  'clock',
  'samples',
  'compileMs',
  'uploadMs',
  'readbackMs',
  'totalMs',
] as const;
const COUNTS = ['steps', 'span', 'transactions', 'bankConflicts', 'divergentBranches'] as const;

export function exportCsv(workload: string, records: RunRecord[]): void {
  const names = [
    ...new Set(records.flatMap(({ params }) => Object.keys(params).filter((name) => typeof params[name] !== 'object'))),
  ];
  const knobs = [
    ...new Set(
      records.flatMap(({ series }) => series?.knobs.filter(({ member }) => member).map(({ title }) => title) ?? []),
    ),
  ];
  const rows = records.map(({ number, variant, edited, seed, params, result, name, series, values }) => [
    number,
    variant,
    String(edited),
    seed,
    ...names.map((param) => String(params[param] ?? '')),
    result.status,
    result.summary,
    result.machine,
    ...TIMINGS.map((figure) => (isTimed(result) ? result.timing[figure] : undefined)),
    ...COUNTS.map((count) => result.profile?.[count]),
    result.profile && (result.modelSize ?? 'full size'),
    name,
    ...knobs.map((knob) => values?.[series!.knobs.findIndex(({ title }) => title === knob)]),
  ]);
  const header = [
    'run',
    'variant',
    'edited',
    'seed',
    ...names,
    'status',
    'answer',
    'machine',
    ...TIMINGS,
    ...COUNTS,
    'countedAt',
    'name',
    ...knobs,
  ];
  download(`${workload}-runs.csv`, toCsv(header, rows), 'text/csv');
}

export function exportJson(workload: string, records: RunRecord[]): void {
  const runs = records.map(({ number, variant, edited, seed, params, result }) => ({
    run: number,
    workload,
    variant,
    edited,
    seed,
    params,
    result,
  }));
  download(`${workload}-runs.json`, JSON.stringify(runs, undefined, 2), 'application/json');
}
