/** One answer to a question about the input: its words, and the parameters that say so. */
export interface Choice {
  label: string;
  params: Record<string, unknown>;
}

/** How a refusal is put right. The page shows the field and a button for each choice; the command names the options. */
export interface Remedy {
  /** The key of the parameter at fault. */
  field?: string;
  choices?: Choice[];
}

/** Input that Lockstep will not take. The message names the cause and the next step. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly details: Remedy & {
      /** The line of the user's file, from 1. */
      line?: number;
    } = {},
  ) {
    super(details.line ? `Line ${details.line}: ${message}` : message);
  }
}

/** A user's text, cut to a length that fits in a message. */
export function quote(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 39)}…` : text}"`;
}
