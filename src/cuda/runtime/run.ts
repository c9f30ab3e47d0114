import { formatBytes } from '../../format/units';
import type { Machine } from '../../gpu/machine';
import { nameLine } from '../../wgsl/source';
import type { Executable } from '../executable';
import type { Scalar } from '../host/instructions';
import { STATES } from '../host/layout';
import { MATH } from '../host/math';
import { LIBRARY_FILE, unsupported } from '../syntax/tokens';
import { cudaServices } from './api';
import { Device } from './device';
import { Exit, type Findings, SIGNALLED } from './findings';
import { type CompiledKernels, Launcher } from './launcher';
import { freeingFunction, libcServices } from './libc';
import { describeAllocation } from './memory';
import { Process, type ProcessOptions, type Service, fromBytes, toArray } from './process';

/** Turns of loops between two looks at the clock. */
const FUEL = 100_000;
/** Host code gives the page a turn this often. It also lets the browser swap in its optimised code. */
const SLICE_MS = 10;

export interface Ended extends Pick<Findings, 'hazards' | 'warnings'> {
  exitCode: number;
  notes: string[];
  caveats: string[];
}

function toWasm(value: unknown, result: Scalar | undefined): unknown {
  return result === 'i64' ? BigInt((value as number | bigint | undefined) ?? 0) : Number(value ?? 0);
}

/** One run of a program on a machine. */
export class Run {
  readonly launcher: Launcher;
  private readonly process: Process;
  private readonly device: Device;
  /** The time that host code has taken, without its waits. */
  hostMs = 0;
  private sliceStart = 0;
  /** What the program is waiting for, and then what that gave. */
  private waitingFor?: Promise<unknown>;
  private awaited?: unknown;
  private mainReturned = false;

  constructor(
    private readonly executable: Executable,
    machine: Machine,
    compiled: CompiledKernels,
    options: ProcessOptions,
  ) {
    this.process = new Process(executable.host, machine, options);
    this.device = new Device(this.process);
    this.launcher = new Launcher(this.device, executable, compiled);
    for (const variable of executable.host.unset) this.process.findings.readsUnset(variable);
  }

  get output(): string {
    return fromBytes(this.process.output);
  }

  get writtenFiles(): { name: string; bytes: Uint8Array<ArrayBuffer> }[] {
    return this.process.files.written.map(([name, bytes]) => ({ name, bytes: toArray(bytes) }));
  }

  /** The end of the output. */
  tail(bytes: number): string {
    return fromBytes(this.process.output.slice(-bytes));
  }

  /** The start of the output, up to where it may differ between runs. */
  get steadyOutput(): string {
    return fromBytes(this.process.output.slice(0, this.process.steadyLength));
  }

  private tick(): Promise<void> | undefined {
    const { memory, findings, options } = this.process;
    memory.setControl('fuel', FUEL);
    if (this.hostMs > 1000 * options.maxSeconds) {
      const message = `Host code was stopped at ${nameLine(memory.place)}, after ${options.maxSeconds} s. If this loop should have ended, check its condition. If it is just long, allow more seconds.`;
      findings.crash('endless-loop', memory.place, message, SIGNALLED.killed);
    }
    if (performance.now() - this.sliceStart < SLICE_MS) return undefined;
    // With no fuel left, the rewound program comes back here.
    memory.setControl('fuel', 0);
    return Promise.resolve();
  }

  private imports(): WebAssembly.ModuleImports {
    const { process, device, launcher, executable } = this;
    const { memory } = process;
    const services: Record<string, Service> = {
      ...libcServices(process),
      ...cudaServices(device, launcher, executable),
      __tick: () => this.tick(),
      __main_returned: (status: number) => {
        this.mainReturned = true;
        throw new Exit(status & 255);
      },
    };
    const bind =
      (service: Service, result: Scalar | undefined): Service =>
      (...args) => {
        if (memory.control('state') === STATES.rewinding) {
          memory.setControl('state', STATES.running);
          return toWasm(this.awaited, result);
        }
        const value = service(...args);
        if (!(value instanceof Promise)) return toWasm(value, result);
        this.waitingFor = value;
        memory.setControl('state', STATES.unwinding);
        return toWasm(0, result);
      };
    const entries = [...executable.host.imports].map(([key, { name, result }]) => [
      key,
      MATH[name] ?? bind(services[name] ?? (() => unsupported(memory.place, `'${name}' in host code`)), result),
    ]);
    return { ...Object.fromEntries(entries), memory: memory.heap.memory };
  }

  /** Runs host code until it waits or ends. */
  private enter(start: () => void): void {
    const { memory, findings } = this.process;
    this.sliceStart = performance.now();
    try {
      start();
    } catch (error) {
      const { place } = memory;
      if (error instanceof WebAssembly.RuntimeError)
        findings.crash('crash', place, `Line ${place.line} divides a whole number by zero.`, SIGNALLED.arithmetic);
      if (/call stack|too much recursion/i.test((error as Error).message))
        unsupported(place, 'calls that are nested this deeply', 'Does the recursion end?');
      throw error;
    } finally {
      this.hostMs += performance.now() - this.sliceStart;
    }
  }

  private reportLeaks(): void {
    const { memory, findings } = this.process;
    for (const allocation of memory.allocations.values()) {
      const { origin, freedAt, place, bytes } = allocation;
      if (freedAt || !freeingFunction(origin) || place.file === LIBRARY_FILE) continue;
      const what = describeAllocation(allocation);
      findings.warn(
        'leak',
        place,
        `The program ends without freeing ${what} (${formatBytes(bytes)}). Call ${freeingFunction(origin)}.`,
      );
    }
  }

  private async end(exitCode: number): Promise<Ended> {
    const { device, process } = this;
    const { findings, output } = process;
    const printer = device.unheardLaunch;
    await device.synchronize();
    // What kernels print reaches the console only when the host waits for them.
    if (process.output.length > output.length) {
      process.output = output;
      findings.warn(
        'misuse',
        printer!.place,
        `What the kernel launched at ${nameLine(printer!.place)} prints is lost, because the program ends without waiting for it. Call cudaDeviceSynchronize().`,
      );
    }
    const consequences = findings.hazards.splice(0);
    device.errors.reportUnseen();
    findings.hazards.push(...consequences);
    device.reportShortCopies();
    if (this.mainReturned && !exitCode) this.reportLeaks();
    const { hazards, warnings, notes, caveats } = findings;
    return { exitCode, hazards, warnings, notes: [...notes], caveats: [...caveats] };
  }

  /** Yields each time that the program has waited. */
  async *steps(): AsyncGenerator<void, Ended> {
    const { memory } = this.process;
    try {
      const { exports } = await WebAssembly.instantiate(await this.executable.module(), { env: this.imports() });
      for (;;) {
        this.enter(exports.start as () => void);
        this.awaited = await this.waitingFor;
        memory.setControl('state', STATES.rewinding);
        yield;
      }
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
      return await this.end(error.code);
    }
  }

  dispose(): void {
    this.device.dispose();
  }
}
