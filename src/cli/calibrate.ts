import { formatBytes, formatCount, formatNumber, formatSi } from '../format/units';
import { MachineError } from '../gpu/machine';
import { Control } from '../lab/host/control';
import { calibrate } from '../lab/timing/calibration';
import { openDevice } from './dawn';
import { print, warn } from './output';

function describeFigure(name: string, value: unknown): string {
  if (typeof value !== 'number') return String(value);
  if (/(Time|Latency)$/.test(name)) return `${formatNumber(value * 1e9)} ns`;
  if (name.endsWith('Rate'))
    return formatSi(value, /^(memory|cache|cacheWrite|near|workgroup)Rate$/.test(name) ? 'B/s' : 'a second');
  return name.includes('Bytes') ? formatBytes(value) : formatCount(value);
}

export async function calibrateCommand({ json }: { json?: boolean }): Promise<void> {
  const device = await openDevice();
  if (!device) throw new MachineError('No WebGPU adapter was found, so there is nothing to measure.');
  if (device.info.kind !== 'gpu')
    warn(`${device.info.name} runs on the CPU, and its figures say nothing about any GPU.`);
  try {
    const entries = Object.entries(await calibrate(device, new Control())).map(([name, value]): [string, unknown] => [
      name,
      typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value,
    ]);
    print(
      json
        ? JSON.stringify(Object.fromEntries(entries), undefined, 2)
        : entries.map(([name, value]) => `${name.padEnd(24)}${describeFigure(name, value)}`).join('\n'),
    );
  } finally {
    device.close();
  }
}
