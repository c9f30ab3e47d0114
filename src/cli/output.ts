/** Text from links and files is printed, and must not steer the terminal. */
function inert(text: string): string {
  return text.replaceAll('\x1b', '␛');
}

/** Prints a result. It goes through bin/lockstep.js, since Dawn writes to this process's own standard output. */
export function print(text: string): void {
  process.send!(inert(text));
}

/** Prints a remark, on standard error. */
export function warn(text: string): void {
  console.error(inert(`lockstep: ${text}`));
}
