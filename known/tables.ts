import assert from 'node:assert/strict';
import type { Experiment } from '../src/lab/experiment';
import type { Answer } from '../src/workloads/gp/data/run';
import type { KnownSet } from './known';

/** The best published median of each set, less 0.01 for the classifiers. */
export const TABLES = [
  { file: '579_fri_c0_250_5.tsv', task: 'regression', rows: 250, median: 0.944 },
  { file: '230_machine_cpu.tsv', task: 'regression', rows: 209, median: 0.802 },
  { file: 'yacht_hydrodynamics.data', task: 'regression', rows: 308, median: 0.857 },
  { file: 'airfoil_self_noise.dat', task: 'regression', rows: 1503, median: 0.526 },
  { file: 'wdbc.tsv', task: 'classification', rows: 569, median: 0.966 },
  { file: 'iris.tsv', task: 'classification', rows: 150, median: 0.951 },
  { file: 'penguins.csv', target: 'species', task: 'classification', rows: 344, median: 0.978 },
];
