import type { Experiment } from '../src/lab/experiment/experiment';
import type { Result } from '../src/lab/verdict/result';

/** An experiment on published data, and what it must give. */
export interface Known {
  name: string;
  experiment: Experiment;
  /** Too slow for a software adapter: it runs only on a real GPU. */
  heavy?: boolean;
  /** Throws if the result is not the known one. */
  verify(result: Result): void;
}

/** Makes the cases of one folder of data. `read` takes a path below the data folder. */
export type KnownSet = (read: (path: string) => string) => Known[];
