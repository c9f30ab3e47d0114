/** A number as people type one into a field: `1000000`, `1,000,000`, `1e6`, `2^20` or `0xff`. NaN if it is none. */
export function parseQuantity(typed: string): number {
  const text = typed.trim().replace(/(?<=^-?[1-9][\d,_ ]*)[,_ ](?=\d{3}(\D|$))/g, '');
  const power = /^(\d+)\s*(?:\^|\*\*)\s*(-?\d+)$/.exec(text);
  if (power) return Number(power[1]) ** Number(power[2]);
  return text ? Number(text) : NaN;
}
