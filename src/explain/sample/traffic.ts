import type { MemoryOperation, Operation } from '../../agpu/ir';
import type { GpuProfile } from '../gpu-profile';
import { AtomicQueues, workgroupAtomicTurns } from './atomics';
import { type AccessSample, type BufferSample, NO_TRAFFIC, type Traffic } from './counts';
import { LINE_BYTES, Request, countBits, wholeSectors } from './request';

/** The near cache looks up this many lines in a turn. */
const LINES_PER_TURN = 4;
/** What it costs to be told of an access at all. */
const WORK_PER_ACCESS = 128;

/** A line that the patch has touched. Sets of its words are a bit each. */
interface Line {
  read: number;
  written: number;
  /** The accesses that did each first. */
  reader?: Traffic;
  writer?: Traffic;
  /** What the running workgroup's near cache holds of it, and since when. */
  near: number;
  nearSince: number;
}

/** An allocation, with the lines that the patch has touched. */
interface TouchedBuffer extends BufferSample {
  bytes: number;
  lines: Map<number, Line>;
  first: number;
  last: number;
}

/** One instruction of an access: so many words, `offset` bytes from a lane's address. */
export interface Piece {
  offset: number;
  words: number;
}

/**
 * Follows the accesses of a sample through the caches. The sample comes in patches of neighbouring workgroups. A GPU
 * runs those side by side, so they share what any of them has brought into the shared cache.
 */
export class TrafficCounter {
  /** How much this has had to do, in units of one lane's address. */
  work = 0;
  private readonly accesses = new Map<Operation, AccessSample>();
  private readonly buffers = new Map<number, TouchedBuffer>();
  private readonly lastAddresses = new Map<Operation, number>();
  private readonly request = new Request();
  private readonly queues: AtomicQueues;
  /** Moves on with each line that enters the near cache. A workgroup keeps the latest `nearLines`. */
  private nearClock = 0;
  private readonly nearLines: number;

  constructor(
    private readonly gpu: GpuProfile,
    workgroupsPerCore: number,
  ) {
    this.queues = new AtomicQueues(gpu);
    this.nearLines = gpu.nearBytes / LINE_BYTES / workgroupsPerCore;
  }

  startWorkgroup(): void {
    this.nearClock += Math.ceil(this.nearLines) + 1;
  }

  private trafficOf(operation: Operation): AccessSample {
    return this.accesses.get(operation) ?? this.accesses.set(operation, { ...NO_TRAFFIC }).get(operation)!;
  }

  /** Calls `count` for each warp that has an active lane, once `request` holds what it asks for. */
  private forEachRequest(
    traffic: Traffic,
    pieces: Piece[],
    addresses: Int32Array,
    count: (first: number, end: number, leastTurns: number) => void,
  ): void {
    const { request } = this;
    traffic.runs++;
    this.work += WORK_PER_ACCESS;
    for (const { offset, words } of pieces) {
      for (let first = 0; first < addresses.length; first += this.gpu.warp) {
        const end = Math.min(addresses.length, first + this.gpu.warp);
        request.gather(addresses, first, end, offset, words);
        this.work += end - first + 8 * request.count;
        if (!request.lanes) continue;
        // Each lane must be handed its words. Neighbours that want the same ones can be handed them in pairs.
        const handed = Math.max(request.lanes - request.repeats, request.lanes / 2) * words;
        const leastTurns = Math.ceil((4 * handed) / LINE_BYTES);
        traffic.requests++;
        traffic.bytes += 4 * words * request.lanes;
        traffic.wantedBytes += 4 * request.distinctWords();
        traffic.idealTurns += leastTurns;
        count(first, end, leastTurns);
      }
    }
  }

  /** With `serial`, it is an atomic whose lanes take turns at a word. */
  countWorkgroupAccess(operation: MemoryOperation, pieces: Piece[], addresses: Int32Array, serial: boolean): void {
    const traffic = this.trafficOf(operation);
    this.forEachRequest(traffic, pieces, addresses, (first, end, leastTurns) => {
      const turns = serial ? workgroupAtomicTurns(operation, addresses, first, end) : this.request.fullestBank();
      traffic.turns += Math.max(turns, leastTurns);
    });
    const address = addresses.find((each) => each >= 0)!;
    const isNext = address === this.lastAddresses.get(operation)! + 4;
    if (isNext && addresses.every((each) => each < 0 || (each - address) % 16 === 0)) traffic.joinable++;
    this.lastAddresses.set(operation, address);
  }

  /** A lane's own array lies in storage, with the words of a warp's lanes side by side. So each index is a line. */
  countOwnAccess(operation: Operation, indices: Int32Array): void {
    const traffic = this.trafficOf(operation);
    traffic.runs++;
    for (let first = 0; first < indices.length; first += this.gpu.warp) {
      const distinct = new Set(indices.subarray(first, first + this.gpu.warp));
      distinct.delete(-1);
      traffic.requests += Math.sign(distinct.size);
      traffic.turns += distinct.size;
    }
    this.work += 8 * indices.length;
  }

  countStorageAccess(
    operation: MemoryOperation,
    pieces: Piece[],
    addresses: Int32Array,
    { id, bytes }: Pick<TouchedBuffer, 'id' | 'bytes'>,
  ): void {
    const { request } = this;
    if (!this.buffers.has(id))
      this.buffers.set(id, { id, bytes, lines: new Map(), first: Infinity, last: 0, span: 0, localSpan: 0 });
    const buffer = this.buffers.get(id)!;
    const traffic = this.trafficOf(operation);
    const [cacheBytes, knownLines] = [traffic.cacheBytes, buffer.lines.size];
    traffic.buffer = buffer;
    this.forEachRequest(traffic, pieces, addresses, (first, end, leastTurns) => {
      traffic.turns += Math.max(request.fullestBank(), request.count / LINES_PER_TURN, leastTurns);
      if (operation.kind === 'atomic' && operation.name !== 'load') {
        const steps = this.queues.add(operation, id, addresses, first, end);
        traffic.atomicSteps += steps;
        this.work += 4 * (end - first) + 16 * steps;
      }
      for (let at = 0; at < request.count; at++)
        this.touch(operation, traffic, buffer, request.lines[at], request.words[at]);
    });
    if (traffic.cacheBytes > cacheBytes) traffic.nearMisses++;
    if (buffer.lines.size > knownLines) traffic.firstTouches++;
  }

  private touch(operation: MemoryOperation, traffic: Traffic, buffer: TouchedBuffer, at: number, words: number): void {
    let line = buffer.lines.get(at);
    if (!line) {
      line = { read: 0, written: 0, reader: undefined, writer: undefined, near: 0, nearSince: -1 };
      buffer.lines.set(at, line);
      this.work += 24;
    }
    if (operation.kind !== 'store') {
      line.read |= words;
      line.reader ??= traffic;
    }
    if (operation.kind !== 'load' && operation.inputs.length) {
      line.written |= words;
      line.writer ??= traffic;
    }
    let sectors = wholeSectors(words, this.gpu.sectorBytes);
    traffic.sectorBytes += 4 * countBits(sectors);
    // Stores and atomics always go through to the shared cache.
    if (operation.kind === 'load') {
      if (this.nearClock - line.nearSince > this.nearLines) [line.near, line.nearSince] = [0, this.nearClock++];
      sectors &= ~line.near;
      line.near |= sectors;
    }
    if (!sectors) return;
    traffic.cacheBytes += 4 * countBits(sectors);
    traffic.cacheLines++;
  }

  /** Charges each line of the patch to the access that first read it, and to the one that first wrote it. */
  endPatch(): void {
    const { sectorBytes, memoryRate, memoryScatterRate } = this.gpu;
    // However little of a line is wanted, finding it keeps memory busy for as long as so many bytes would.
    const leastBytes = Math.min(LINE_BYTES, memoryRate / memoryScatterRate);
    const moved = (words: number): number => Math.max(leastBytes, 4 * countBits(wholeSectors(words, sectorBytes)));
    for (const buffer of this.buffers.values()) {
      let [first, last] = [Infinity, 0];
      for (const [at, { read, written, reader, writer }] of buffer.lines) {
        first = Math.min(first, at);
        last = Math.max(last, at);
        if (reader) {
          reader.memoryBytes += moved(read);
          reader.usedBytes += 4 * countBits(read);
        }
        if (!writer) continue;
        // A sector that is written in part must be read first.
        const partial = !reader && wholeSectors(written, sectorBytes) !== written;
        writer.memoryBytes += moved(written) * (partial ? 2 : 1);
        writer.usedBytes += 4 * countBits(written);
      }
      buffer.lines.clear();
      buffer.localSpan = Math.max(buffer.localSpan, (last + 1 - first) * LINE_BYTES);
      buffer.first = Math.min(buffer.first, first);
      buffer.last = Math.max(buffer.last, last);
    }
    this.queues.nextPatch();
  }

  /**
   * The traffic of an average workgroup, where the sample held `sampled` of `workgroups`. Where it moves on through a
   * buffer, the whole dispatch may reach `reach` times as far as the sample did.
   */
  averages(sampled: number, workgroups: number, reach: number): Map<Operation, AccessSample> {
    for (const buffer of this.buffers.values()) {
      const seen = (buffer.last + 1 - buffer.first) * LINE_BYTES;
      const isMovingOn = reach === Infinity || 2 * buffer.localSpan < seen;
      buffer.span = Math.min(buffer.bytes, isMovingOn ? seen * reach : seen);
    }
    for (const traffic of this.accesses.values())
      for (const name of Object.keys(NO_TRAFFIC) as (keyof Traffic)[]) traffic[name] /= sampled;
    for (const [operation, steps] of this.queues.busiest(workgroups / sampled))
      this.trafficOf(operation).queuedSteps = steps / workgroups;
    return this.accesses;
  }
}
