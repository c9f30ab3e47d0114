import { type ReactElement, use, useEffect, useRef, useState } from 'react';
import { formatDuration, formatNumber, formatSi } from '../../../format/units';
import type { BenchmarkRow } from '../../../lab/benchmark/benchmark';
import { CopyField } from '../../../ui/CopyField';
import { Table } from '../../../ui/Table';
import { download } from '../../../ui/download';
import { detectedGpu } from '../../state/find-gpu';
import { inWorker, restartWorker } from '../../state/worker-client';
import { GpuLine } from '../../widgets/GpuLine';
import { Page } from '../shell/Page';

/** The full sizes are offered first to a GPU that copies this many bytes a second: a card with memory of its own. */
const FULL_SIZE_COPY_RATE = 400e9;
const COLUMNS = ['Case', 'Time', 'Rate', 'Ratio', 'Against'];

type Sizes = 'fitting' | 'small' | 'full';

function cellsOf({ case: name, small, right, message, ms, rate, unit, peer, ratio }: BenchmarkRow): string[] {
  const title = small ? `${name} (small)` : name;
  if (!right) return [title, '', '', '', `Not right: ${message}`];
  return [title, formatDuration(ms!), formatSi(rate!, unit), ratio ? `${formatNumber(ratio)}×` : '', peer?.name ?? ''];
}

export default function BenchmarkPage(): ReactElement {
  const gpu = use(detectedGpu);
  const [sizes, setSizes] = useState<Sizes>('fitting');
  const [rows, setRows] = useState<BenchmarkRow[]>([]);
  const [status, setStatus] = useState<{ running: boolean; text: string }>({ running: false, text: '' });
  const running = useRef(false);
  const stop = (): void => void (running.current && restartWorker('Stopped.'));
  useEffect(() => stop, []);

  const start = async (): Promise<void> => {
    running.current = true;
    setRows([]);
    setStatus({ running: true, text: 'Measuring this GPU…' });
    const small =
      sizes === 'fitting' ? (await inWorker((api) => api.peaks()))!.copyRate < FULL_SIZE_COPY_RATE : sizes === 'small';
    const names = await inWorker((api) => api.benchmarkNames());
    for (const [index, name] of names.entries()) {
      setStatus({ running: true, text: `${name}, ${index + 1} of ${names.length}…` });
      const row = await inWorker((api) => api.benchmark(name, small));
      setRows((earlier) => [...earlier, row]);
    }
  };
  const end = (text: string): void => {
    running.current = false;
    setStatus({ running: false, text });
  };
  const lines = [COLUMNS, COLUMNS.map(() => '---'), ...rows.map(cellsOf)].map((cells) => `| ${cells.join(' | ')} |`);

  return (
    <Page
      title="Benchmark your GPU"
      lead={
        <>
          Each case runs the fastest kernel of its workload, and counts only if its answer is right. A browser cannot
          run CUDA, so the ratios here are to one core of your CPU; <code>lockstep bench</code> compares with CUDA code.
        </>
      }
    >
      <div className="stack">
        <GpuLine />
        <div className="row">
          <button
            className="primary"
            disabled={status.running || gpu.kind === 'model'}
            onClick={() =>
              start().then(
                () => end('Done.'),
                ({ message }: Error) => end(message),
              )
            }
          >
            Run the benchmark
          </button>
          <button disabled={!status.running} onClick={stop}>
            Stop
          </button>
          <select aria-label="Sizes" value={sizes} onChange={({ target }) => setSizes(target.value as Sizes)}>
            <option value="fitting">Sizes that fit this GPU</option>
            <option value="small">Small sizes</option>
            <option value="full">Full sizes: up to 4 GB</option>
          </select>
          <span className="caption" role="status">
            {status.text}
          </span>
        </div>
      </div>
      {rows.length > 0 && (
        <div className="panel wide-table" tabIndex={0}>
          <Table
            aria-label="Results"
            head={COLUMNS}
            classes={COLUMNS.map((_, index) => (index % 4 ? 'number' : ''))}
            rows={rows.map((row) =>
              cellsOf(row).map((cell) =>
                row.right ? (
                  cell
                ) : (
                  <span key={cell} className="bad">
                    {cell}
                  </span>
                ),
              ),
            )}
          />
        </div>
      )}
      {rows.length > 0 && !status.running && (
        <div className="stack">
          <CopyField label="Result" rows={6} text={`Lockstep benchmark on ${gpu.name}\n\n${lines.join('\n')}`} />
          <p>
            <button
              onClick={() =>
                download('lockstep-benchmark.json', JSON.stringify({ machine: gpu.name, rows }), 'application/json')
              }
            >
              Download as JSON
            </button>
          </p>
        </div>
      )}
    </Page>
  );
}
