import type { Dispatch, Params, Pass, PassLoop, Repetition, Transfer } from './params';

export function isTransfer(pass: Pass): pass is Transfer {
  return 'clear' in pass || 'copy' in pass;
}

/** These passes, and all that their loops hold. */
export function allPasses(passes: Pass[]): Pass[] {
  return passes.flatMap((pass) => ('passes' in pass ? [pass, ...allPasses(pass.passes)] : [pass]));
}

export function dispatchesIn(passes: Pass[]): Dispatch[] {
  return allPasses(passes).filter((pass) => 'entry' in pass);
}

/** The dispatches and the loops. */
export function repeatingIn(passes: Pass[]): (Dispatch | PassLoop)[] {
  return allPasses(passes).filter((pass): pass is Dispatch | PassLoop => !isTransfer(pass));
}

export function swapsOf({ swap = [] }: Repetition): [string, string][] {
  return (typeof swap[0] === 'string' ? [swap] : swap) as [string, string][];
}

/** With no passes, every entry point runs once. */
export function passesOrAll(passes: Pass[], entries: string[]): Pass[] {
  return passes.length ? passes : entries.map((entry) => ({ entry }));
}

/** The counters and sizes that passes define. */
export function localNames({ passes, referencePasses = [] }: Pick<Params, 'passes' | 'referencePasses'>): string[] {
  return repeatingIn([...passes, ...referencePasses]).flatMap(({ counter, sizes = {} }) => [
    ...(counter ? [counter] : []),
    ...Object.keys(sizes),
  ]);
}
