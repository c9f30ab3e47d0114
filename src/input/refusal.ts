/** Input that Lockstep will not take. The message names the cause and the next step. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly details: {
      /** The line of the user's file, from 1. */
      line?: number;
      /** Lets the workload's view show the place. */
      picture?: unknown;
    } = {},
  ) {
    super(details.line ? `Line ${details.line}: ${message}` : message);
  }
}

/** A user's text, cut to a length that fits in a message. */
export function quote(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 39)}…` : text}"`;
}
