import type { Place } from '../wgsl/source';
import type { Occupancy } from './occupancy';

export const LIMITS = [
  'memory',
  'cache',
  'workgroup-memory',
  'atomics',
  'arithmetic',
  'divergence',
  'latency',
  'occupancy',
  'dispatches',
] as const;

export type Limit = (typeof LIMITS)[number];

/** A waste on one line, and what removing it would gain. */
export interface Finding extends Place {
  kind: Limit;
  /** The estimate, over the estimate without this waste. */
  gain: number;
  /** The same where like wastes on other lines are removed too. */
  together?: { lines: number[]; gain: number };
  message: string;
  advice: string;
  /** The id of the course's lesson on it. */
  lesson: string;
}

/** All dispatches of one entry point, or all copies and clears. */
export interface PassReport {
  entry: string;
  dispatches: number;
  estimateMs: number;
  limit: Limit;
  /** Of those of its dispatches that take the most time. */
  occupancy?: Occupancy & { workgroups: number; lanes: number };
}

export interface LineReport extends Place {
  /** Of the estimate. */
  share: number;
  limit: Limit;
}

/** Why a run takes the time that it does. Every figure is about the whole run. */
export interface Diagnosis {
  gpu: string;
  /** Where the GPU's figures come from, if they were not measured. */
  source?: string;
  estimateMs: number;
  /** Only where the run was on this very GPU. */
  measuredMs?: number;
  limit: Limit;
  sentence: string;
  /** Why the figures must not be relied on. The sentence then says only that. */
  doubt?: string;
  /** Largest gain first. */
  findings: Finding[];
  /** Only where the problem is too small for the GPU: further findings, with their gains at a size that fills it. */
  findingsAtScale?: Finding[];
  /** How long each would need if nothing else held it up, longest first. They work side by side. */
  resources: { limit: Limit; ms: number; share: number }[];
  passes: PassReport[];
  lines: LineReport[];
  /** What lanes load from storage, and what memory moves in both directions. */
  loadedBytes: number;
  memoryBytes: number;
  /** As a profiler counts them for the text as written: the sectors that warps ask for, and the extra turns at banks. */
  sectors: number;
  bankConflicts: number;
}
