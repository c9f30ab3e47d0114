import { DEFAULT_LIMITS, type MachineInfo } from '../gpu/machine';

/** The sizes that depend on how fast and how wide a machine is. A host program takes them as given, within the machine's limits. */
export interface Tuning {
  /** Whether slices of several steps are queued ahead. Without that, a run's counts are the same on every computer. */
  runsAhead: boolean;
  /** For exact cover. A round's length is in tests of an option, as is the size of a part that the check counts again. */
  search: {
    threads: number;
    longRound: number;
    shortRound: number;
    roundsPerSlice: number;
    frontierBytes: number;
    checkedTests: number;
  };
  /** For tables of intervals. */
  table: {
    /** The workgroup memory that a tile may take. */
    tileBytes: number;
    /** Lanes that share a cell of the wavefront. Inner intervals are many, and get more. */
    sharers: number;
    innerSharers: number;
    /** A product of tiles is cut into slices until it has this many workgroups. */
    workgroups: number;
    traceLanes: number;
    /** A panel has `panelTiles` tiles of `panelTile` cells along its side, in a table of `panelsFrom` such tiles a side or more. */
    panelTile: number;
    panelTiles: number;
    panelsFrom: number;
    /** A product of panels is cut into slices until it has as many lanes as so many workgroups of 256. */
    panelWorkgroups: number;
    /** In a band: the lanes of a workgroup, those that share a cell, and the table that small problems share. */
    bandLanes: number;
    bandSharers: number;
    bandInnerSharers: number;
    rowBytes: number;
    /** As `panelWorkgroups`, for a band. Its lanes read the slices across their rows, so it takes fewer. */
    bandWorkgroups: number;
    /** The lanes that share a cell in RNA's strips. */
    stripSharers: number;
  };
  /** For heat on a grid. With no `pictureSide`, a cell is a pixel. Frames take GPU time, so they hurry only under the brush. */
  grid: { fusesSweeps: boolean; pictureSide?: number; frameMs: number; paintingFrameMs: number };
  /**
   * For the playground. The host fills and compares buffers of up to `hostScalars`, and queues `batch` dispatches at the least.
   * Particles are drawn on a square of `pictureSide` pixels.
   */
  program: { hostScalars: number; batch: number; pictureSide: number };
}

// prettier-ignore
const FEW_LANES = {
  sharers: 4, innerSharers: 4, workgroups: 4, traceLanes: 32,
  panelTile: 8, panelTiles: 2, panelsFrom: 0, panelWorkgroups: 1,
  bandLanes: 32, bandSharers: 4, bandInnerSharers: 4, rowBytes: 2 ** 20,
  bandWorkgroups: 1, stripSharers: 2,
};

// prettier-ignore
export const TUNINGS: Record<MachineInfo['kind'], Tuning> = {
  gpu: {
    runsAhead: true,
    search: { threads: 2 ** 18, longRound: 2048, shortRound: 512, roundsPerSlice: 16, frontierBytes: 2 ** 27, checkedTests: 2e7 },
    table: {
      tileBytes: Infinity, sharers: 16, innerSharers: 32, workgroups: 4096, traceLanes: 1024,
      panelTile: 32, panelTiles: 4, panelsFrom: 220, panelWorkgroups: 528,
      bandLanes: 256, bandSharers: 16, bandInnerSharers: 64, rowBytes: 2 ** 28,
      bandWorkgroups: 132, stripSharers: 8,
    },
    grid: { fusesSweeps: true, pictureSide: 512, frameMs: 40, paintingFrameMs: 16 },
    program: { hostScalars: 2 ** 19, batch: 32, pictureSide: 1024 },
  },
  software: {
    runsAhead: true,
    search: { threads: 512, longRound: 4096, shortRound: 512, roundsPerSlice: 4, frontierBytes: 2 ** 22, checkedTests: 2e7 },
    table: { ...FEW_LANES, tileBytes: Infinity },
    // Barriers are dear on a CPU, and its caches hide the memory that fusing saves. A frame costs it hundreds of sweeps.
    grid: { fusesSweeps: false, pictureSide: 240, frameMs: 150, paintingFrameMs: 150 },
    program: { hostScalars: Infinity, batch: 1, pictureSide: 384 },
  },
  model: {
    runsAhead: false,
    search: { threads: 160, longRound: 256, shortRound: 64, roundsPerSlice: 1, frontierBytes: 2 ** 18, checkedTests: 2e4 },
    // The model's small problem has three tiles of the size that the default limits allow.
    table: { ...FEW_LANES, tileBytes: DEFAULT_LIMITS.workgroupBytes },
    grid: { fusesSweeps: true, frameMs: 150, paintingFrameMs: 150 },
    program: { hostScalars: Infinity, batch: 1, pictureSide: 256 },
  },
};
