export interface Answer {
  kept: number;
  /** The survivors, as masks or words. Of a generated list, the first 65,536. */
  values: Uint32Array | string[];
}

/** The start of the list. After a run, `place` is where the GPU put a mask, if that is among those read back. */
export interface Picture {
  used: string;
  rows: { label: string; survives: boolean; place?: number }[];
  ran: boolean;
}

export function hex(mask: number): string {
  return `0x${mask.toString(16).padStart(8, '0')}`;
}
