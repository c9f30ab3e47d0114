import type { ReactElement } from 'react';
import { formatDuration, formatSi } from '../../../format/units';
import type { Success } from '../../../lab/verdict/result';

export function TimingDetails({ result }: { result: Success }): ReactElement {
  const { kernelMs, clock, samples, spreadMs, compileMs, uploadMs, readbackMs, totalMs, guarded, unit } = result.timing;
  const { cpu, copyRate } = result.comparison ?? {};
  const method =
    samples > 1 ? `median of ${samples} after a warm-up, ${spreadMs.map(formatDuration).join(' to ')}` : 'one run';
  const rows = [
    [`Kernels, ${clock} time`, formatDuration(kernelMs), guarded ? `${method}, with loop guards` : method],
    ['Compiling', formatDuration(compileMs)],
    ['Uploading or generating', formatDuration(uploadMs)],
    ['Queueing and readback', formatDuration(readbackMs)],
    ['Start to answer', formatDuration(totalMs)],
    ...(cpu ? [['CPU', formatSi(cpu.rate, unit), cpu.name]] : []),
    ...(copyRate ? [['This GPU, copying', formatSi(copyRate, 'B/s'), 'bytes read and written']] : []),
  ];
  return (
    <details>
      <summary>Where the time went</summary>
      <table>
        <tbody>
          {rows.map(([what, value, remark]) => (
            <tr key={what}>
              <td>
                {what}
                {remark && <p className="caption">{remark}</p>}
              </td>
              <td className="number">{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
