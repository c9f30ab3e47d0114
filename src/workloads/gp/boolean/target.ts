/** The function to find. A table's case is two words: the inputs from bit 0, and the wanted output at bit 63. */
export type TargetFunction = { title: string; inputs: string[]; cases: number; notes: string[] } & (
  { kind: 'multiplexer'; addressBits: number } | { kind: 'parity' } | { kind: 'table'; rows: Uint32Array }
);
