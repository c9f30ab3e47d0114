import { Refusal, quote } from '../../input/refusal';
import type { Outcome, SaveFormat } from '../workload';
import type { BufferData, Runs } from './data/buffer-data';
import type { Ended } from './outputs';
import type { StillQuery, Stills } from './paint/stills';
import type { Problem } from './problem';
import { fileParts } from './save';
import type { TabRunner } from './tab-runner';

/** What the view may ask of a run that has ended: some runs of a buffer's scalars, the buffer as a `Blob`, or stills of it. */
export type Query = ({ buffer: string } & ({ runs: Runs } | { format: SaveFormat; width?: number })) | StillQuery;

/** Reaches every buffer, whether or not it is part of the answer. */
export function queriesOn(
  problem: Problem,
  data: BufferData,
  runner: TabRunner,
  stills?: Stills,
): Pick<Outcome<unknown>, 'query' | 'save'> {
  const find = (name: string): Ended => {
    const plan = problem.buffers.find((each) => each.name === name);
    if (plan) return { plan, buffer: runner.buffer(name) };
    throw new Refusal(
      `There is no buffer ${quote(name)}. Choose from ${problem.buffers.map((each) => each.name).join(', ')}.`,
    );
  };
  const save = (name: string, format: SaveFormat, width?: number): AsyncGenerator<Uint8Array> =>
    fileParts(data, find(name), format, width);
  return {
    save,
    async query(request) {
      const query = request as Query;
      if ('drawing' in query) return stills!.draw(query);
      const { plan, buffer } = find(query.buffer);
      if ('runs' in query) return data.readRuns(plan, buffer, query.runs);
      const parts: Blob[] = [];
      for await (const part of save(query.buffer, query.format, query.width)) parts.push(new Blob([part as BlobPart]));
      return new Blob(parts);
    },
  };
}
