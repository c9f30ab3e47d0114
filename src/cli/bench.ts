import { formatDuration, formatNumber, formatSi } from '../format/units';
import { MachineError } from '../gpu/machine';
import { type BenchRow, type PeerTiming, benchCases, runCase } from '../lab/bench';
import { openDevice } from './dawn';
import { timePeer } from './peers';

const WIDTHS = [26, 10, 24, 10, 9, 14];

function line(cells: string[]): string {
  return cells.map((cell, index) => cell.padEnd(WIDTHS[index] ?? 0)).join(' ');
}

function describe({ case: id, small, right, message, ms, rate, unit, peer, ratio, target }: BenchRow): string {
  const name = small ? `${id} (small)` : id;
  if (!right) return line([name, `not right: ${message}`]);
  const goal = target === undefined ? '' : `${target}× ${ratio! >= target ? 'met' : 'missed'}`;
  const comparison = peer ? [formatDuration(peer.ms), `${formatNumber(ratio!)}×`, goal, peer.name] : [];
  return line([name, formatDuration(ms!), formatSi(rate!, unit), ...comparison]);
}

export async function benchCommand(
  peers: string,
  names: string[],
  flags: { json?: boolean; small?: boolean; portable?: boolean },
): Promise<void> {
  const cases = await benchCases(names);
  const device = await openDevice({ portable: flags.portable, clock: true });
  if (!device) throw new MachineError('The benchmark needs a WebGPU adapter, and none was found.');
  const small = flags.small === true || device.info.kind !== 'gpu';
  console.error(`${device.info.name}${small ? ', at small sizes, against the CPU and not CUDA' : ''}`);
  if (!flags.json) console.log(line(['case', 'time', 'rate', "peer's", 'ratio', 'target', 'peer']));
  const rows: BenchRow[] = [];
  for (const each of cases) {
    let peer: PeerTiming | undefined;
    try {
      if (!small) peer = await timePeer(peers, each);
    } catch (error) {
      console.error(
        `${each.case}: comparing with the CPU, not ${each.peer.name}: ${(error as Error).message.split('\n')[0]}`,
      );
    }
    rows.push(await runCase(each, device, small, peer));
    if (!flags.json) console.log(describe(rows[rows.length - 1]));
  }
  device.close();
  if (flags.json) console.log(JSON.stringify(rows));
  process.exitCode = rows.every(({ right }) => right) ? 0 : 1;
}
