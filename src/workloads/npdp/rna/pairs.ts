/** For each base of a dot-bracket structure, the base that it pairs with, or -1. */
export function partnersOf(structure: string): Int32Array {
  const partners = new Int32Array(structure.length).fill(-1);
  const open: number[] = [];
  for (let at = 0; at < structure.length; at++) {
    if (structure[at] === '(') open.push(at);
    const partner = structure[at] === ')' ? open.pop() : undefined;
    if (partner !== undefined) [partners[at], partners[partner]] = [partner, at];
  }
  return partners;
}

/** The outermost pairs among bases `first` to `last`. */
export function stemsIn(partners: Int32Array, first: number, last: number): [number, number][] {
  const stems: [number, number][] = [];
  for (let at = first; at <= last; at = Math.max(at, partners[at]) + 1) {
    if (partners[at] > at) stems.push([at, partners[at]]);
  }
  return stems;
}
