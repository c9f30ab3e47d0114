import { useEffect, useState } from 'react';
import type { Runs } from '../data/buffer-data';
import type { Output } from '../outputs';
import type { Query } from '../queries';

export type Ask = (query: Query) => Promise<unknown>;

export function isWhole({ values, length }: Output): boolean {
  return values.length === length;
}

/** Some runs of an output that is too long to be in the picture, or why they cannot be had. Until they come, the last ones stay. */
export function useRuns(
  output: Output,
  runs: Runs | undefined,
  ask: Ask,
): { values?: Float64Array; runs?: Runs; fault?: string } {
  const [state, setState] = useState<ReturnType<typeof useRuns> & { of?: Output }>({});
  useEffect(() => {
    if (!runs) return undefined;
    let isWanted = true;
    ask({ buffer: output.name, runs }).then(
      (values) => isWanted && setState({ of: output, runs, values: values as Float64Array }),
      ({ message }: Error) => isWanted && setState({ of: output, fault: message }),
    );
    return () => void (isWanted = false);
  }, [output, runs, ask]);
  return runs && state.of?.name === output.name && state.of.length === output.length ? state : {};
}
